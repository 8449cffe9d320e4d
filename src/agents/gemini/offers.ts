import { type Fields, stringsIn } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { unquote } from '../../document/loose-yaml.js';
import type { SourceFile } from '../../workspace/source.js';
import {
  COUNT,
  lacking,
  MAPPING,
  missingHeader,
  mistyped,
  NUMBER,
  oneOf,
  refusalAt,
  strictHeaderOf,
  TEXT,
  TEXT_LIST,
  textIn,
} from '../common/header.js';
import {
  fileFinder,
  lineListing,
  locationOf,
  type Offer,
  type Offerer,
  offerer,
  type Refusal,
  skillFinder,
  xmlListing,
} from '../common/offers.js';

const AGENT_TYPES = {
  kind: oneOf('local'),
  name: TEXT,
  description: TEXT,
  display_name: TEXT,
  tools: TEXT_LIST,
  mcp_servers: MAPPING,
  model: TEXT,
  temperature: NUMBER,
  max_turns: COUNT,
  timeout_mins: COUNT,
};
const TOOLS = `glob write_todos write_file google_web_search web_fetch replace run_shell_command grep_search
  search_file_content read_many_files read_file list_directory activate_skill ask_user get_internal_docs enter_plan_mode
  exit_plan_mode update_topic complete_task invoke_agent read_mcp_resource list_mcp_resources *`.split(/\s+/);
const OTHER_TOOL = /^(?:tracker_|discovered_tool_|mcp_(?:\*$|[^_]+_.))/;

export const offerSkills: Offerer = offerer({
  reason: 'skill',
  find: skillFinder({ depth: 1, skips: /^\.|^node_modules$/ }),
  judge(file, _place, path): Offer | Refusal {
    const source = frontMatterOf(file.decoded.text)?.source;
    if (source === undefined) return missingHeader(file);
    const header = strictHeaderOf(file);
    const fields = header.cause === undefined ? header.fields : {};
    const isSound = typeof fields.name === 'string' && typeof fields.description === 'string';
    const [name, description] = ['name', 'description'].map((key) =>
      isSound ? textIn(fields[key]) : scanFor(key, source),
    );
    if (name === undefined || description === undefined) return lacking(name === undefined ? 'name' : 'description');
    const slug = name.replace(/[:\\/<>*?"|]/g, '-');
    return { name: slug, listing: xmlListing(slug, description, locationOf(path), '  ') };
  },
});

/** Where YAML gives no name and description, each is taken from the last line that starts with its key. */
function scanFor(key: string, source: string): string | undefined {
  const continuation =
    key === 'name' ? '' : String.raw`(?:\r?\n(?![\w-]+[ \t]*:|[ \t]*(?:#|name:|description:)).*\S.*)*`;
  const value = [...source.matchAll(new RegExp(String.raw`^[ \t]*${key}[ \t]*:(.*${continuation})`, 'gim'))].at(
    -1,
  )?.[1];
  return (
    value &&
    unquote(
      value
        .replace(/^[ \t]*[>|][-+]?\s*\n/, '')
        .replace(/\s*\n\s*/g, ' ')
        .trim(),
    )
  );
}

const findAgents = fileFinder(/^[^_/][^/]*\.md$/);

export const offerUserAgents: Offerer = offerer({ reason: 'subagent', find: findAgents, judge: judgeAgent });

/** Each person must accept a project's subagent before the model is told of it. */
export const offerProjectAgents: Offerer = offerer({
  reason: 'subagent',
  find: findAgents,
  judge(file): Offer | Refusal {
    const verdict = judgeAgent(file);
    return 'cause' in verdict ? verdict : { name: verdict.name };
  },
});

function judgeAgent(file: SourceFile): Offer | Refusal {
  const header = strictHeaderOf(file);
  if (header.cause !== undefined) return header;
  const { fields } = header;
  // A remote agent has a schema of its own, and its description comes from the network.
  if (fields.kind === 'remote' || /^\s*(?:- )?agent_card_\w+:/m.test(file.utf8)) return {};
  const name = textIn(fields.name);
  return refusalOf(file, fields) ?? { name, listing: lineListing(name, textIn(fields.description)) };
}

function refusalOf(file: SourceFile, fields: Fields): Refusal | undefined {
  const missing = ['name', 'description'].find((key) => !fields[key]);
  const refusal = missing ? lacking(missing) : mistyped(file, fields, AGENT_TYPES);
  if (refusal) return refusal;
  if (!/^[a-z0-9_-]+$/.test(String(fields.name))) {
    return refusalAt(file, 'name', 'its name is no slug', 'use only lower-case letters, digits, - and _');
  }
  const unknown = Object.keys(fields).find((key) => !Object.hasOwn(AGENT_TYPES, key));
  if (unknown !== undefined) return refusalAt(file, unknown, `it has the unknown key ${unknown}`, 'remove that key');
  const tool = stringsIn(fields.tools).find((name) => !TOOLS.includes(name) && !OTHER_TOOL.test(name));
  if (tool === undefined) return undefined;
  return refusalAt(file, 'tools', `there is no tool "${tool}"`, 'use names such as read_file and run_shell_command');
}
