// Skills, slash commands and subagents.
import { type Fields, isFields } from '../../document/data.js';
import { sum } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import type { SourceFile } from '../../workspace/source.js';
import { faultAt } from '../common/faults.js';
import {
  invalidYaml,
  lacking,
  MAPPING,
  missingHeader,
  mistyped,
  NO_FRONT_MATTER,
  orNull,
  refusalAt,
  TEXT,
  textIn,
} from '../common/header.js';
import {
  fileFinder,
  lineListing,
  type Offer,
  type Offerer,
  offerer,
  type Refusal,
  skillFinder,
  skillFolderName,
  withoutDescription,
} from '../common/offers.js';
import type { Fault, Listing, Load } from '../model.js';
import { fieldsOf, scopeOf } from './front-matter.js';
import { invalidSetting } from './setting-types.js';
import { claudeTextOf } from './text.js';

const MAX_DESCRIPTION = 1536;
const MAX_FIRST_LINE = 100;
/** What its own skills leave of 30,000 characters, the budget for a model with a window of a million tokens. */
const LIST_ROOM = 23_690;

export const offerSkills: Offerer = offerer({
  reason: 'skill',
  find: skillFinder({ depth: 1 }),
  judge(file, _place, path): Offer {
    const name = skillFolderName(path);
    const title = textIn([fieldsOf(file).value?.name].flat()[0]);
    const label = title && title !== name && !/[\s/]/.test(title) ? `${name} (${title})` : name;
    // With `paths` it is listed only after a matching read.
    return { name, listing: scopeOf(file) ? undefined : listingOf(file, label, 'Skill'), faults: unreadHeader(file) };
  },
});

export const offerCommands: Offerer = offerer({
  reason: 'manual',
  find: fileFinder(/\.md$/),
  judge(file, place): Offer {
    const name = place.slice(0, -'.md'.length).replaceAll('/', ':');
    return { name, listing: listingOf(file, name, 'Custom command') };
  },
});

export const offerSubagents: Offerer = offerer({ reason: 'subagent', find: fileFinder(/\.md$/), judge: judgeSubagent });

function listingOf(file: SourceFile, label: string, byDefault: string): Listing | undefined {
  const fields = fieldsOf(file).value ?? {};
  if (/^(?:true|yes|on|1)$/i.test(String(fields['disable-model-invocation']))) return undefined;
  const whole = [textIn(fields.description) || firstLineOf(file) || byDefault, textIn(fields.when_to_use)];
  const description = whole.filter(Boolean).join(' - ');
  if (description.length <= MAX_DESCRIPTION) return lineListing(label, description);
  const cut = { message: 'a description is cut at 1,536 characters', help: 'shorten it', isCertain: true };
  return { ...lineListing(label, `${description.slice(0, MAX_DESCRIPTION - 1)}…`), cut };
}

function firstLineOf(file: SourceFile): string {
  const { frontMatter } = claudeTextOf(file);
  const body = stripBom(file.utf8).slice(frontMatter ? frontMatter.offset + frontMatter.source.length + 3 : 0);
  const line = (/\S.*/.exec(body)?.[0] ?? '').trim().replace(/^#+\s+/, '');
  return line.length > MAX_FIRST_LINE ? `${line.slice(0, MAX_FIRST_LINE - 3)}...` : line;
}

function headerRefusal(file: SourceFile): Refusal | undefined {
  const { frontMatter } = claudeTextOf(file);
  if (!frontMatter) return missingHeader(file);
  return fieldsOf(file).value ? undefined : invalidYaml(file, frontMatter.source);
}

function unreadHeader(file: SourceFile): Fault[] {
  const refusal = headerRefusal(file);
  if (!refusal || refusal.cause === NO_FRONT_MATTER) return [];
  const { cause, help, offset = 0, fix } = refusal;
  const message = `Claude Code lists this skill without its description: ${cause}`;
  return [faultAt('bad-front-matter', file, offset, { message, help, fix })];
}

function judgeSubagent(file: SourceFile): Offer | Refusal {
  const fields: Fields = fieldsOf(file).value ?? {};
  const refusal =
    headerRefusal(file) ??
    ['name', 'description'].filter((key) => !fields[key]).map(lacking)[0] ??
    mistyped(file, fields, { name: TEXT, description: TEXT, hooks: orNull(MAPPING) });
  if (refusal) return refusal;
  const name = textIn(fields.name);
  if (/^-|:/.test(name)) return refusalAt(file, 'name', 'its name holds a colon, or starts with a dash', 'rename it');
  const invalid = isFields(fields.hooks) ? invalidSetting({ hooks: fields.hooks }) : undefined;
  if (invalid)
    return refusalAt(file, 'hooks', `its ${invalid.keys.join('.')} is malformed`, `make it ${invalid.expected}`);
  return { name, listing: lineListing(name, textIn(fields.description)) };
}

/** Every name is listed. The descriptions follow in order, each if it still fits. */
export function fitList(loads: readonly Load[]): Load[] {
  const bare = ({ listing }: Load): string => (listing ? lineListing(listing.name, '').text : '');
  if (sum(loads.map(({ listing }) => listing?.text.length ?? 0)) <= LIST_ROOM) return [...loads];
  let room = LIST_ROOM - sum(loads.map((load) => bare(load).length));
  const cut = {
    message: 'the list of skills and commands holds 30,000 characters, and fewer for a model with a smaller window',
    help: 'shorten the descriptions, or set disable-model-invocation on skills that only people start',
    isCertain: false,
  };
  return loads.map((load) => {
    const extra = (load.listing?.text.length ?? 0) - bare(load).length;
    if (load.listing && extra > room) return withoutDescription(load, bare(load), cut);
    room -= extra;
    return load;
  });
}
