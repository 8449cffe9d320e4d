import { type Fields, isFields } from '../../document/data.js';
import { stripBom } from '../../text/encoding.js';
import type { SourceFile } from '../../workspace/source.js';
import { faultAt } from '../common/faults.js';
import {
  BOOLEAN,
  COUNT,
  type FieldType,
  type Header,
  headerFrom,
  lacking,
  MAPPING,
  mistyped,
  NUMBER,
  oneOf,
  orNull,
  TEXT,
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

const HALTS = 'opencode does not start';
// Any line that starts with three dashes closes the block, and so does the end of the file.
const FRONT_MATTER = /^---[ \t]*\r?\n([\s\S]*?)(?:^---|$(?![\s\S]))/m;
const COLOUR = /^(?:#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;

const isAnswer = (value: unknown): boolean => value === 'ask' || value === 'allow' || value === 'deny';
const isEach = (value: unknown, isValid: (item: unknown) => boolean): boolean =>
  isFields(value) && Object.values(value).every(isValid);

const AGENT_TYPES: Record<string, FieldType> = {
  name: orNull(TEXT),
  description: TEXT,
  model: TEXT,
  variant: TEXT,
  temperature: NUMBER,
  top_p: NUMBER,
  disable: BOOLEAN,
  hidden: BOOLEAN,
  options: MAPPING,
  steps: COUNT,
  maxSteps: COUNT,
  mode: oneOf('subagent', 'primary', 'all'),
  tools: ['a mapping of tools to true or false', (value): boolean => isEach(value, BOOLEAN[1])],
  color: [
    'a quoted "#rrggbb" or a colour of the theme',
    (value): boolean => typeof value === 'string' && COLOUR.test(value),
  ],
  permission: [
    'ask, allow or deny for each tool or pattern',
    (value): boolean => isAnswer(value) || isEach(value, (rule) => isAnswer(rule) || isEach(rule, isAnswer)),
  ],
};

export const offerSkills: Offerer = offerer({
  reason: 'skill',
  // Only in the folders that it shares with other agents does it enter hidden ones.
  find(workspace, folder): string[] {
    const isShared = /\/\.(?:agents|claude)\/skills$/.test(folder);
    return skillFinder({ depth: Number.POSITIVE_INFINITY, ...(!isShared && { skips: /^\./ }) })(workspace, folder);
  },
  judge(file, _place, path): Offer | Refusal {
    const header = headerOf(file);
    if (header.cause !== undefined) return header;
    const { fields } = header;
    const missing = ['name', 'description'].find((key) => !(key in fields));
    const refusal = missing ? lacking(missing) : mistyped(file, fields, { name: TEXT, description: TEXT });
    const name = textIn(fields.name);
    return refusal ?? { name, listing: xmlListing(name, textIn(fields.description), locationOf(path), '  ') };
  },
});

export const offerAgents: Offerer = offerer({ reason: 'subagent', find: fileFinder(/\.md$/), judge: judgeAgent });

export const offerCommands: Offerer = offerer({ reason: 'manual', find: fileFinder(/\.md$/), judge: () => ({}) });

function sourceOf({ utf8 }: SourceFile): string | undefined {
  return stripBom(utf8).startsWith('---') ? FRONT_MATTER.exec(stripBom(utf8))?.[1] : undefined;
}

function headerOf(file: SourceFile): Header {
  // Its parser takes a tab for no indent at all, and lets a key follow a quoted value on its line.
  const source = sourceOf(file)?.replace(/^\t+/gm, '');
  return headerFrom(file, source?.replace(/^(\w+: "[^"\n]*") (?=\w+: )/gm, '$1\n'), repaired);
}

/** opencode's second try: a bare value that holds a colon becomes a block. */
function repaired(source: string): string {
  return source.replace(/^([a-zA-Z_]\w*)[ \t]*:[ \t]*([^\s"'].*)$/gm, (line, key, value) =>
    value.includes(':') ? `${key}: |-\n  ${value}` : line,
  );
}

function judgeAgent(file: SourceFile, place: string): Offer | Refusal {
  const [header, source] = [headerOf(file), sourceOf(file)];
  const fields: Fields = header.cause === undefined ? header.fields : {};
  const name = fields.name === null ? 'null' : textIn(fields.name) || place.slice(0, -'.md'.length);
  if (header.cause !== undefined && source !== undefined) {
    if (repaired(source) !== source) return header;
    const { cause, help, offset = 0, fix } = header;
    const message = `opencode ignores this subagent's description, mode and permissions: ${cause}`;
    return { name, faults: [faultAt('bad-front-matter', file, offset, { message, help, fix })] };
  }
  const refusal = mistyped(file, fields, AGENT_TYPES);
  if (refusal) return { ...refusal, halts: HALTS };
  const isListed = fields.mode !== 'primary' && fields.disable !== true;
  return { name, listing: isListed ? lineListing(name, textIn(fields.description)) : undefined };
}
