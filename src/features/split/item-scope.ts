// Reads where a rule applies from its grammatical subject, as in "Routes in `api/` must …" or "Every `*.sql` file …".
import { languageNamed } from '../../references/prose/languages.js';
import type { NarrowRule } from '../../references/prose/narrow-rules.js';
import { parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isPackageFolder } from './folder-names.js';

export type Scope = Omit<NarrowRule, 'start'>;

const PLACE = '`?(?<place>[^`\\s,:()]+)`?';
const EVERY = '(?:all|every|each|any)';
// With one of these the words say where things are or go, which is needed before the agent is there.
const THINGS = '(?:(?!(?:is|are|lives?|go(?:es)?|belongs?|stays?|kept|put|defined|stored|new)\\b)[\\w-]+ ){1,3}';
const WITHIN = '(?:in|inside|under|within|matching|named|ending (?:in|with)) (?:the )?';
const NOUN = '(?: (?:files?|folder|directory|package))?';
const DUTY = '(?:must|should|shall|always|never|needs?|requires?|uses?|follows?|ha(?:s|ve) to)\\b';
const ORDER = '(?:no|always|never|use|prefer|avoid|keep|validate|wrap|write|return)\\b';
const SUBJECTS = [
  `(?:${EVERY} ${THINGS}|(?:every|any)thing )${WITHIN}${PLACE}${NOUN} \\w+ \\S`,
  `${THINGS}${WITHIN}${PLACE}${NOUN} ${DUTY}`,
  `${THINGS}\\(${PLACE}\\) ${DUTY}`,
  `${EVERY} ${PLACE} files? \\w`,
  `(?:the )?${PLACE}${NOUN} (?!uses?\\b)${DUTY}`,
  `${PLACE} files ${DUTY}`,
  `${PLACE}${NOUN}: ${ORDER}`,
].map((pattern) => new RegExp(`^${pattern}`, 'i'));
// Such a rule is for those who work elsewhere.
const FOR_OTHERS =
  /\b(?:be|is|are) (?:\w+ )?(?:used|imported|called|updated|edited|changed|modified|touched|read|generated|regenerated|vendored|kept|deprecated)\b|\b(?:see|refer|consult|sync)\b/i;
const ENDING = /^(?:\*\*\/)?\*?(\.[a-z][a-z\d.]{0,12})$/i;

const LEAD_IN = new RegExp(
  `^(?:(?:when (?:you )?(?:work(?:ing)?|edit(?:ing)?) )(?:in |on )?|(?:rules )?(?:in|for|inside|under) )(?:the |all )?${PLACE}${NOUN}:$`,
  'i',
);
const APPLIES_TO = new RegExp(
  `^(?:(?:these|this|the following)(?: \\w+)? )?(?:only )?appl(?:y|ies)(?: only)? to:? (?:the |all )?(?:(?:files|code|everything) ${WITHIN})?${PLACE}${NOUN}(?: only)?[:.]?$`,
  'i',
);

/** `source` is a list item's first paragraph, or a paragraph, as written. */
export function scopeOfItem(workspace: Workspace, source: string): Scope | undefined {
  return scopeBy(SUBJECTS, workspace, source);
}

/** For the line over a list that says nothing but "In `web/`:". */
export function scopeOfLeadIn(workspace: Workspace, source: string): Scope | undefined {
  return scopeBy([LEAD_IN, APPLIES_TO], workspace, source);
}

/** For a section's first paragraph that says nothing but "These rules apply to `*.sql` files." */
export function scopeOfPreamble(workspace: Workspace, source: string): Scope | undefined {
  return scopeBy([APPLIES_TO], workspace, source);
}

function scopeBy(patterns: readonly RegExp[], workspace: Workspace, source: string): Scope | undefined {
  const wording = source
    .slice(0, 400)
    .replace(/(`[^`\n]*`)|\*\*(?!\/)/g, '$1')
    .replace(/\s+/g, ' ');
  if (FOR_OTHERS.test(wording)) return undefined;
  const places = patterns.flatMap((pattern) => pattern.exec(wording)?.groups?.place ?? []);
  return places.map((place) => scopeNamed(workspace, place, wording)).find((scope) => scope !== undefined);
}

function scopeNamed(workspace: Workspace, place: string, wording: string): Scope | undefined {
  const { index } = workspace;
  const path = place.replace(/^\.\/|\/(?:\*\*)?$/g, '');
  const isWrittenAsPath = place.includes('/') || wording.includes(`\`${place}\``);
  if (isWrittenAsPath && index.hasFolder(path)) return { kind: 'folder', subject: path };
  if (index.hasFile(path)) {
    const home = upwardFrom(parentOf(path)).find((folder) => isPackageFolder(workspace, folder));
    return home ? { kind: 'folder', subject: home } : undefined;
  }
  const written = ENDING.exec(place)?.[1];
  const endings = written ? [written] : wording.includes(`${place} file`) ? languageNamed(place)?.endings : undefined;
  return endings?.[0] ? { kind: 'extension', subject: endings[0], endings } : undefined;
}
