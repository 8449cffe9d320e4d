import { type Fields, fieldAt, isFields, stringsIn } from '../../document/data.js';
import { parseToml } from '../../document/toml.js';
import { stripBom } from '../../text/encoding.js';
import { childOf, parentOf, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import {
  type FieldType,
  headerFrom,
  lacking,
  MAPPING,
  mistyped,
  oneOf,
  orNull,
  refusalAt,
  TEXT,
  textIn,
} from '../common/header.js';
import {
  fileFinder,
  type Offer,
  type Offerer,
  offerer,
  type Refusal,
  skillFinder,
  skillFolderName,
} from '../common/offers.js';

const MAX_NAME = 64;
const FRONT_MATTER = /^[ \t]*---[ \t]*\r?\n((?:.*\r?\n)*?)[ \t]*---[ \t]*(?:\r?\n|$)/;
const SCALAR: FieldType = [TEXT[0], (value): boolean => value === null || typeof value !== 'object'];
const ROLE_TYPES = { tools: MAPPING, sandbox_mode: oneOf('read-only', 'workspace-write', 'danger-full-access') };
// A role may hold any key of config.toml, and no other. These, from other agents' formats, were seen to be refused.
const FOREIGN_KEYS =
  `allowed_tools color developer_prompt display_name id max_turns mode nickname permission_mode prompt
  reasoning_effort role system_prompt temperature type version`.split(/\s+/);

export const offerSkills: Offerer = offerer({
  reason: 'skill',
  find: skillFinder({ depth: 6, skips: /^\./ }),
  judge(file, place, path): Offer | Refusal {
    const header = headerFrom(file, FRONT_MATTER.exec(file.utf8)?.[1], repaired);
    if (header.cause !== undefined) return header;
    const { fields } = header;
    const refusal = mistyped(file, fields, { name: SCALAR, description: SCALAR, metadata: orNull(MAPPING) });
    if (refusal) return refusal;
    if (String(fields.description ?? '').trim() === '') return lacking('description');
    const name = textIn(fields.name) || skillFolderName(path);
    if ([...name].length > MAX_NAME) return refusalAt(file, 'name', 'its name is over 64 characters', 'shorten it');
    // The model gets no description.
    return { listing: { name, description: '', text: `- ${name}: (file: r1/${place})\n` } };
  },
});

const offerDeclared = offerer({ reason: 'subagent', find: declaredRolesFor, judge: () => ({}) });

const offerFound = offerer({
  reason: 'subagent',
  find(workspace, folder): string[] {
    const declared = declaredRolesFor(workspace, folder);
    return fileFinder(/\.toml$/)(workspace, folder).filter((path) => !declared.includes(path));
  },
  judge: judgeRole,
});

/** Its default model is told of none. */
export const offerRoles: Offerer = (workspace, folders, remarks) => {
  offerDeclared(workspace, folders, remarks);
  offerFound(workspace, folders, remarks);
};

/** The config beside the folder gives these their name and description. */
function declaredRolesFor(workspace: Workspace, folder: string): string[] {
  const config = workspace.read(childOf(parentOf(folder), 'config.toml'));
  const roles = config && fieldAt(parseToml(stripBom(config.utf8)).value, 'agents');
  return Object.values(isFields(roles) ? roles : {})
    .flatMap((role) => stringsIn(fieldAt(role, 'config_file')))
    .map((path) => resolvePath(parentOf(folder), path));
}

/** Codex's second try: awkward one-line values in quotes. A key that it does not know may stand twice. */
function repaired(source: string): string {
  const seen = new Set<string>();
  return source
    .replace(/^([ \t]*[\w-]+:[ \t]+)([^\s"'|>].*?)[ \t]*$/gm, (line, key, value) =>
      /:\s|^[[{@`]/.test(value) ? key + JSON.stringify(value) : line,
    )
    .replace(/^(?!name:|description:|metadata:)[\w-]+(?=:)/gm, (key, offset) =>
      seen.size === seen.add(key).size ? `${key}-${offset}` : key,
    );
}

function judgeRole(file: SourceFile): Offer | Refusal {
  const parsed = parseToml(stripBom(file.utf8));
  if (parsed.error !== undefined) return { cause: 'it is not valid TOML', help: parsed.error, offset: parsed.offset };
  const fields: Fields = parsed.value;
  const offsetOf = (key: string): number => Math.max(0, file.decoded.text.search(new RegExp(`^${key} *=`, 'm')));
  const foreign = FOREIGN_KEYS.find((key) => key in fields);
  if (foreign)
    return { cause: `it has the unknown key ${foreign}`, help: 'remove that key', offset: offsetOf(foreign) };
  const [key, type] =
    Object.entries(ROLE_TYPES).find(([at, [, isValid]]) => at in fields && !isValid(fields[at])) ?? [];
  if (key && type)
    return { cause: `its ${key} is not ${type[0]}`, help: 'correct or remove it', offset: offsetOf(key) };
  const missing = ['name', 'description', 'developer_instructions'].find((needed) => textIn(fields[needed]) === '');
  return missing ? { cause: `it has no ${missing}`, help: `add ${missing}` } : { name: textIn(fields.name) };
}
