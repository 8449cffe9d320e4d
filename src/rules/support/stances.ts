// Reads from a sentence what it demands or forbids without any condition, so that two sentences can be compared.
import type { Document } from '../../document/document.js';
import { spanOf } from '../../document/markdown.js';
import { surroundingsOf } from '../../document/outline.js';
import { gistOf, isQuotedOrDisowned, type Sentence, sentencesOf, wordingOf } from '../../document/sentences.js';
import { oncePer } from '../../text/collections.js';

export interface Stance {
  sentence: Sentence;
  /** What is demanded or forbidden, as in "use pnpm". */
  action: string;
  isDemanded: boolean;
  /** The headings and lead-ins that may narrow it; "" when it holds for all of the file's folder. */
  scope: string;
}

/** Tools of which a project picks one. */
export const RIVALS: readonly (readonly string[])[] = [
  ['npm', 'pnpm', 'yarn', 'bun'],
  ['uv', 'poetry', 'pipenv', 'pdm', 'pip'],
];

/** Styles of which one language has one. Two files may well speak of two languages. */
export const RIVAL_STYLES: readonly (readonly string[])[] = [
  ['tabs', 'spaces'],
  ['tabs', '2 spaces', '4 spaces'],
  ['single quotes', 'double quotes'],
];

const TOOL = `(?:${RIVALS.flat().join('|')})`;
const TOOLS = `${TOOL}(?:(?:,? n?or |,? and |, | ?/ ?)${TOOL})*`;
const SUBJECT = '(?:(?:you|we|agents|please) )?';
const FORBIDS = new RegExp(
  `^(?:${SUBJECT}(?:(?:must|should|shall|may) (?:not|never)|never|do not|don't)(?: ever)? |никогда не |永远不要|不要|禁止|严禁|切勿)(.+)`,
);
const DEMANDS = new RegExp(
  `^(?:${SUBJECT}(?:(?:must|should|shall) always|must|always|only) |(?=use )|всегда |始终|总是|必须|一律)(.+)`,
);
// These say no more than the bare "use pnpm".
const FOR_PACKAGES =
  /(?: (?:only|exclusively|everywhere|for everything|in this (?:repo|repository|project)|as (?:the|our|your) package manager|for (?:all )?(?:package management|packages|dependency management|dependencies|installs|commands|scripts|installing (?:packages|dependencies))|to (?:install|manage) (?:all )?(?:packages|dependencies)))+$/;
const PICK = new RegExp(
  `^(?:(?:always |only |we |you must )*use|(?:this|the) (?:project|repo|repository) uses|(?:the )?package manager(?::| is)|(?:always )?(?:install|manage) (?:(?:all )?(?:packages|dependencies) )?(?:with|using)) (?:only )?(${TOOL})$`,
);
const STYLE =
  /^(?:always )?(?:use|indent with) (tabs|spaces|[24][ -]spaces?|(?:single|double) quotes)(?: (?:for )?(?:indentation|indents|strings))?(?:, not (?:tabs|spaces))?$/;
const REJECTION = new RegExp(`(?:^|,? \\(?| ?[-–—] ?)(?:not|never(?: use)?|instead of|rather than) (${TOOLS})\\)?$`);
const USE_OF_TOOLS = new RegExp(`^use (${TOOLS})$`);
const MAY_HOLD_STANCE = new RegExp(
  `(?:\\b|_)(?:always|never|must|only|not|don['’]t|manager|tabs|spaces?|quotes|(?:uses?|with|using)\\W{1,4}${TOOL})(?![a-z])|никогда|всегда|不要|禁止|严禁|切勿|始终|总是|必须|一律`,
  'i',
);
// Nearly every file says "use", and parsing them all for that alone is too slow.
const SAYS_USE = /\buse\b/i;
const OPENS_AS_RULE = /^\W*(?:always|never|do not|don['’]t|use|only|keep|you must)\b|^(?:不要|禁止|始终|必须)/i;
const MAX_LENGTH = 300;

const GENERAL_HEADING =
  /^[^\p{L}]*(?:(?:general|global|important|critical|key|core|hard|project|repository|repo|code|coding|development|dev|common|agent|other|more|additional|and|rules?|guidelines?|conventions?|instructions?|standards?|style|formatting|notes?|commands?|tools?|tooling|setup|install(?:ation|ing)?|workflow|packages?|managers?|management|dependenc(?:y|ies)|boundaries|always|never|overview|git|commits?|testing|tests?|build(?:ing)?)[^\p{L}]*){1,5}$/iu;

export const stancesOf: (document: Document) => readonly Stance[] = oncePer((document) =>
  (MAY_HOLD_STANCE.test(document.text) ? sentencesOf(document) : []).flatMap((sentence) => {
    const { text } = sentence;
    if (text.length > MAX_LENGTH || !(MAY_HOLD_STANCE.test(text) || SAYS_USE.test(text))) return [];
    const claims = gistOf(wordingOf(sentence))
      .split(/[;；] ?/)
      .flatMap(claimsIn);
    if (claims.length === 0 || (claims.some(isDemand) && isQuotedOrDisowned(document, sentence))) return [];
    const scope = scopeOf(document, sentence);
    return claims.map((claim) => ({ ...claim, sentence, scope }));
  }),
);

type Claim = Pick<Stance, 'action' | 'isDemanded'>;

const isDemand = ({ isDemanded }: Claim): boolean => isDemanded;

function claimsIn(clause: string): Claim[] {
  const bare = clause.replace(FOR_PACKAGES, '');
  const rejection = REJECTION.exec(bare);
  const picked = PICK.exec(bare.slice(0, rejection?.index).replace(FOR_PACKAGES, ''))?.[1];
  if (picked) return [{ action: `use ${picked}`, isDemanded: true }, ...rejectionsOf(rejection?.[1])];
  const style = STYLE.exec(clause)?.[1];
  if (style) return [{ action: `use ${style.replace(/[ -]spaces?$/, ' spaces')}`, isDemanded: true }];
  const forbidden = FORBIDS.exec(clause)?.[1];
  const tools = USE_OF_TOOLS.exec(forbidden?.replace(FOR_PACKAGES, '') ?? '')?.[1];
  if (tools) return rejectionsOf(tools);
  const action = forbidden ?? DEMANDS.exec(clause)?.[1];
  // "Never do this:" and "Always do this:" each point at something else.
  if (action === undefined || /[:：]$|\b(?:this|that|these|those|it|them|so|following)\b/.test(action)) return [];
  return [{ action, isDemanded: forbidden === undefined }];
}

function rejectionsOf(tools = ''): Claim[] {
  return (tools.match(new RegExp(`\\b${TOOL}\\b`, 'g')) ?? []).map((tool) => ({
    action: `use ${tool}`,
    isDemanded: false,
  }));
}

const hasOneTitle = oncePer(
  ({ tree }: Document) => tree.children.filter((node) => node.type === 'heading' && node.depth === 1).length === 1,
);

function scopeOf(document: Document, sentence: Sentence): string {
  const { headings, leadIns } = surroundingsOf(document, sentence.block);
  const narrowing = [
    ...(hasOneTitle(document) ? headings.slice(0, -1) : headings),
    // A label such as "**Python**" narrows its list even without a colon, and so does "For the docs we differ."
    ...leadIns.filter((text) => !/[.!。！]$/.test(text) || /^(?:for|in|when|if)\b/i.test(text)),
  ];
  // An earlier sentence of the paragraph can set a condition too, as in "The docs site is different. Use yarn."
  const opening = document.text.slice(spanOf(sentence.block).start, sentence.start).slice(0, MAX_LENGTH);
  const condition = OPENS_AS_RULE.test(opening) ? [] : [opening];
  return [...narrowing, ...condition].filter((text) => text !== '' && !GENERAL_HEADING.test(text)).join('\n');
}
