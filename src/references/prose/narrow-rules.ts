// Finds the text of a root file that says itself that it is about one folder or one type of file.
import type { Heading } from 'mdast';
import type { InstructionFile } from '../../agents/instruction-files.js';
import type { Document } from '../../document/document.js';
import { plainTextOf, spanOf } from '../../document/markdown.js';
import { type Sentence, sentencesOf, wordingOf } from '../../document/sentences.js';
import type { Span } from '../../text/lines.js';
import { isInside, nameOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { pathsWithin, referencesOf } from '../extract.js';
import type { Mention } from '../paths/mention.js';
import { Resolver } from '../paths/resolver.js';
import { languageNamed } from './languages.js';

export interface NarrowRule {
  kind: 'folder' | 'extension';
  /** A folder from the root, or an extension with its dot. */
  subject: string;
  /** For a language, all its extensions, so that a rule scoped to it loses no file. */
  endings?: string[];
  start: number;
}

const MAX_SECTIONS = 300;
const WHILE =
  '(?:when|while|if you are) (?:you )?(?:work(?:ing)?|edit(?:ing)?|chang(?:e|ing)|modify(?:ing)?|touch(?:ing)?|writ(?:e|ing))';
const THINGS =
  '(?:all |every |each |any )?(?:[a-z-]+ )?(?:files?|code|components?|modules?|tests?|handlers?|scripts?|changes|anything|everything)';
const OPENING = new RegExp(
  `^(?:only )?(?:(?:${WHILE}(?: on| with)?|for) )?(?:(?:${THINGS} )?(?:in|inside|under|within) |all |every )?(?:the |any |an? )?\`?([^\`\\s,:]+)`,
  'i',
);
const CLOSING =
  /^(?:always |never |do not |don't )?(?:use|prefer|avoid|validate|wrap) .+ (?:in|inside|under|within) `([^`\s]+)`(?: files)?\.?$/i;
// A section on tests or docs tells how to go about any change, though it names only their folder.
const COMMON_TOPIC =
  /^(?:tests?|testing|specs?|e2e|docs?|documentation|scripts|examples|skills|rules|agents|plans|workflows|\..*)$/i;
const RULE_WORD =
  /\b(?:must|should|always|never|do not|don't|use|prefer|keep|avoid|run|write|add|wrap|validate|return|put|name)\b/i;
// A pointer, or a warning to keep out, does its work only before the agent goes there.
const BELONGS_ABOVE =
  /\b(?:see|read|refer|consult|generated|vendored|(?:not|never|don't) (?:\w+ )?(?:edit|modif|touch|chang))/i;
const EXTENSION = /^(?:\*\*\/)?\*?(\.[a-z][a-z\d.]{0,12})$/i;
const GLOB_LABEL = /^`((?:\*\*\/)?\*\.[\w.]+)`(?: files)?: (?:always|never|use|prefer|avoid|keep)\b/i;
// "In `web/`: `npm test`" says where a command runs, which is needed before the agent goes there.
const ONLY_COMMANDS = /^[^:]+:(?:[ ,;]*(?:and |or |then )?`[^`]+`(?: \([^)]*\))?)+\.?$/;

export function narrowRulesOf(workspace: Workspace, file: InstructionFile): NarrowRule[] {
  const resolver = new Resolver(workspace, file);
  const rules = [
    ...sentencesOf(file.document).flatMap((sentence) => ofSentence(sentence, resolver, file.document) ?? []),
    ...sectionsOf(file.document).flatMap((section) => ofSection(section, resolver, file.document) ?? []),
  ];
  return rules
    .filter(({ kind, subject }) => kind === 'extension' || (subject !== '' && workspace.index.hasFolder(subject)))
    .sort((a, b) => a.start - b.start);
}

function ofSentence(sentence: Sentence, resolver: Resolver, document: Document): NarrowRule | undefined {
  const { start } = sentence;
  const wording = wordingOf(sentence).slice(0, 400);
  const written = BELONGS_ABOVE.test(wording) || ONLY_COMMANDS.test(wording) ? undefined : statedScopeOf(wording);
  if (written === undefined) return undefined;
  const extension = EXTENSION.exec(written)?.[1];
  if (extension && (written.startsWith('*') || wording.includes(`${written}\` file`))) {
    return { kind: 'extension', subject: extension, start };
  }
  const endings = wording.includes(`${written} files`) ? languageNamed(written)?.endings : undefined;
  if (endings?.[0]) return { kind: 'extension', subject: endings[0], endings, start };
  const mentions = pathsWithin(document, sentence);
  const scope = mentions.find(({ path }) => path === written);
  const isCalledFolder = /^`? (?:folder|directory)\b/.test(wording.slice(wording.indexOf(written) + written.length));
  const folder = (scope && resolver.resolve(scope)?.path) ?? (isCalledFolder ? written : undefined);
  return folder && areAllIn(folder, mentions, resolver) ? { kind: 'folder', subject: folder, start } : undefined;
}

/** The word that may be a path in "In `web/`, use named exports", "All `*.sql` files must …" or "Use tabs in `go/`". */
function statedScopeOf(wording: string): string | undefined {
  const [opening = '', written = ''] = OPENING.exec(wording) ?? [];
  const rest = wording.slice(opening.length);
  const hasScopeWords = opening.length > written.length + 1 && !/^(?:the|an?) /i.test(opening);
  const statesRule = RULE_WORD.test(rest) || /^`?(?: \w+)?, /.test(rest);
  return hasScopeWords && statesRule ? written : (CLOSING.exec(wording) ?? GLOB_LABEL.exec(wording))?.[1];
}

/** A heading names a folder, as in "Web app (`web/`)" or "Billing", and the rules under it name nothing outside. */
function ofSection({ heading, start, end }: Section, resolver: Resolver, document: Document): NarrowRule | undefined {
  const title = plainTextOf(heading).toLowerCase();
  const isWithin = (span: Span): boolean => span.start >= start && span.start < end;
  const mentions = referencesOf(document).paths.filter(isWithin);
  const [first] = mentions;
  const named = first && resolver.resolve(first)?.path;
  if (!named || /^(?:step )?\d/.test(title)) return undefined;
  const words = title.split(/[^\p{L}\p{N}_-]+/u);
  const isNamedByWord = (folder: string): boolean =>
    mentions.length >= 2 && words.includes(nameOf(folder).toLowerCase());
  const folder = first.block === heading ? named : upwardFrom(named).find(isNamedByWord);
  if (!folder || COMMON_TOPIC.test(nameOf(folder)) || !areAllIn(folder, mentions, resolver)) return undefined;
  const sentences = sentencesOf(document).filter(isWithin).map(wordingOf);
  const rules = sentences.filter((wording) => RULE_WORD.test(wording));
  const isNarrow = rules.length >= 2 && !sentences.some((wording) => BELONGS_ABOVE.test(wording));
  return isNarrow ? { kind: 'folder', subject: folder, start } : undefined;
}

function areAllIn(folder: string, mentions: readonly Mention[], resolver: Resolver): boolean {
  return mentions.every((mention) => isInside(resolver.resolve(mention)?.path ?? folder, folder));
}

interface Section extends Span {
  heading: Heading;
}

/** Each runs up to the next heading of any depth. */
function sectionsOf({ tree, text }: Document): Section[] {
  const headings = tree.children.filter((node) => node.type === 'heading').slice(0, MAX_SECTIONS + 1);
  const starts = headings.map((heading) => spanOf(heading).start);
  return headings
    .slice(0, MAX_SECTIONS)
    .map((heading, i) => ({ heading, start: starts[i] ?? 0, end: starts[i + 1] ?? text.length }));
}
