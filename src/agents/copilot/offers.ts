// Skills, Claude Code's slash commands, which count as skills, and custom agents.
import { fieldAt, isFields } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { nameOf, parentOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import {
  BOOLEAN,
  type FieldType,
  type Header,
  lacking,
  MAPPING,
  mistyped,
  orNull,
  refusalAt,
  strictHeaderOf,
  TEXT,
  TEXT_LIST,
  TEXT_OR_LIST,
  textIn,
} from '../common/header.js';
import {
  fileFinder,
  type Offer,
  type Offerer,
  offerer,
  type Refusal,
  skillFinder,
  withoutDescription,
  xmlListing,
} from '../common/offers.js';
import type { Load } from '../model.js';
import { refusedHooks } from './agent-hooks.js';

const MAX_DESCRIPTION = 1024;
const LIST_ROOM = 15_000;
const SKILL_NAME = /^[A-Za-z0-9][\w:. -]{0,63}$/;
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const COMMAND_TYPES = {
  name: TEXT,
  description: TEXT,
  'argument-hint': orNull(TEXT),
  'allowed-tools': TEXT_OR_LIST,
  'disable-model-invocation': BOOLEAN,
};
const SKILL_TYPES = { ...COMMAND_TYPES, 'user-invocable': BOOLEAN };

const mappingOf = (expected: string, isValid: (value: unknown) => boolean): FieldType => [
  `a mapping of ${expected}`,
  (value): boolean => isFields(value) && Object.values(value).every(isValid),
];
const isServer = (server: unknown): boolean =>
  Array.isArray(fieldAt(server, 'tools')) && (!fieldAt(server, 'command') || Array.isArray(fieldAt(server, 'args')));
const AGENT_TYPES = {
  name: TEXT,
  description: TEXT,
  tools: TEXT_OR_LIST,
  model: TEXT_OR_LIST,
  skills: TEXT_LIST,
  infer: BOOLEAN,
  github: MAPPING,
  hooks: mappingOf('events to lists', Array.isArray),
  'mcp-servers': mappingOf('servers, each with tools and, beside a command, args', isServer),
  'user-invocable': BOOLEAN,
  'disable-model-invocation': BOOLEAN,
};

export const offerSkills: Offerer = offerer({
  reason: 'skill',
  find: skillFinder({ depth: Number.POSITIVE_INFINITY, skips: /^\./, stopsAtSkill: true }),
  judge: (file, place) => judgeSkill(file, strictHeaderOf(file), parentOf(place), SKILL_TYPES),
  sortsByName: true,
});

export const offerCommands: Offerer = offerer({
  reason: 'manual',
  find: fileFinder(/^[^/]+\.md$/),
  judge(file, place): Offer | Refusal {
    const header = strictHeaderOf(file);
    return judgeSkill(
      file,
      file.decoded.text.trimStart().startsWith('---') ? header : { fields: {} },
      place.slice(0, -'.md'.length),
      COMMAND_TYPES,
    );
  },
  sortsByName: true,
});

export const offerAgents: Offerer = offerer({
  reason: 'subagent',
  find: fileFinder(/^(?!\.)(?!.*\/\.).*\.md$/),
  judge(file, place): Offer | Refusal {
    const header = strictHeaderOf(file);
    if (header.cause !== undefined) return header;
    const { fields } = header;
    if (!('description' in fields)) return lacking('description');
    const refusal = mistyped(file, fields, AGENT_TYPES) ?? refusedHooks(file, fields);
    if (refusal) return refusal;
    const id = place.replace(/(?:\.agent)?\.md$/, '');
    const [name, description] = [textIn(fields.name) || nameOf(id), textIn(fields.description)];
    const isListed = fields.infer !== false && fields['disable-model-invocation'] !== true;
    return {
      name: id,
      listing: isListed ? { name, description, text: `- **${name}**: ${description}\n\n` } : undefined,
    };
  },
});

function judgeSkill(
  file: SourceFile,
  header: Header,
  nameByDefault: string,
  types: Record<string, FieldType>,
): Offer | Refusal {
  if (header.cause !== undefined) return header;
  const { fields } = header;
  const refusal = mistyped(file, fields, types);
  if (refusal) return refusal;
  const written = String(fields.name ?? nameByDefault);
  if (!SKILL_NAME.test(written)) {
    const cause =
      written.length > 64 ? 'its name is over 64 characters' : 'its name holds a character that is not allowed';
    return refusalAt(file, 'name', cause, 'use up to 64 ASCII letters, digits and dashes');
  }
  if (String(fields.description).length > MAX_DESCRIPTION) {
    return refusalAt(file, 'description', 'its description is over 1,024 characters', 'shorten it');
  }
  const name = written.replace(/ +/g, '-');
  if (fields['disable-model-invocation'] === true) return { name };
  const description = 'description' in fields ? textIn(fields.description) : openingOf(file);
  const escaped = description.replace(/[&<>"']/g, (mark) => `&${ENTITIES[mark]};`);
  return { name, listing: { ...xmlListing(name, escaped, 'project'), description } };
}

/** Stands in for a description: the first three lines that are no headings. */
function openingOf({ decoded: { text } }: SourceFile): string {
  const lines = text.slice(frontMatterOf(text)?.bodyOffset ?? 0).match(/^[ \t]*[^#\s].*/gm) ?? [];
  const opening = lines.slice(0, 3).map((line) => line.trim());
  return opening.join(' ').slice(0, MAX_DESCRIPTION);
}

/** From the first entry that does not fit on, only the names are sent. */
export function fitList(loads: readonly Load[], isCertain = true): Load[] {
  const cut = {
    message: 'the list of skills holds 15,000 characters',
    help: 'shorten the descriptions, or set disable-model-invocation on skills that only people start',
    isCertain,
  };
  let room = LIST_ROOM;
  return loads.map((load) => {
    room -= load.listing?.text.length ?? 0;
    return room >= 0 || !load.listing ? load : withoutDescription(load, `${load.listing.name}, `, cut);
  });
}
