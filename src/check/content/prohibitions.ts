// Finds the sentences that forbid a path or a command outright, which is all that a guard can do.
import type { Workspace } from '../../workspace/workspace.js';
import { childOf, resolvePath } from '../../workspace/paths.js';
import type { InstructionFile } from '../instruction-files.js';
import { Resolver } from '../paths/resolver.js';
import { isGlob } from '../paths/spelling.js';
import { type Sentence, sentencesOf, wordingOf } from './sentences.js';

export interface Prohibition {
  kind: 'path' | 'command';
  /** A path or glob from the root, or a command line. */
  subject: string;
  /** Only the files that exist already. */
  existingOnly: boolean;
  start: number;
}

const MAY_FORBID = /\b(?:never|do not|don['’]t|must not)\W{1,4}(?:\w+\W{1,4})?(?:edit|modify|change|touch|delete|run|execute|use)\b/i;
const NEVER = "^(?:you (?:must |should )?)?(?:never|do not|don't|must not) (?:ever |manually |directly |hand-)?";
const CHANGE = '(?:edit|modify|change|touch|delete)';
const OBJECT = '`?([^`\\s]+?)`?';
// Anything else after the subject is a condition, which a guard cannot judge.
const ENDING = '(?: (?:directly|manually|by hand|yourself|ever|folder|directory|files?))*(?:[.!]?$|[;:,] | [-–—(]|[–—]| because )';
const OF_PATH = new RegExp(
  `${NEVER}${CHANGE}(?:(?:,| or|, or) ${CHANGE})* ((?:the |any |existing |generated |applied )*(?:(?:files?|code|anything|migrations?) (?:in|under|inside) (?:the )?)?)${OBJECT}${ENDING}`,
  'i',
);
const OF_COMMAND = new RegExp(`${NEVER}(run|execute|use):? \`([^\`]+)\`(?:(?:,| or|, or) \`[^\`]+\`)*${ENDING}`, 'i');
const EXCEPTION = /\b(?:unless|except|without|until|if|when|only)\b/i;
// After "use", a code span is more often a function or a type.
const PROGRAM = /^(?:git|gh|rm|sudo|npm|npx|pnpm|yarn|pip3?|terraform|kubectl|helm|docker|aws|gcloud)(?: |$)/;
const PLAIN_COMMAND = /^[\w./][\w./:=@ -]*$/;

export function prohibitionsOf(workspace: Workspace, file: InstructionFile): Prohibition[] {
  if (!MAY_FORBID.test(file.document.text)) return [];
  const resolver = new Resolver(workspace, file);
  return sentencesOf(file.document).flatMap((sentence) => {
    if (sentence.text.length > 400 || !MAY_FORBID.test(sentence.text) || EXCEPTION.test(sentence.text)) return [];
    return ofCommand(sentence) ?? ofPath(sentence, resolver, workspace) ?? [];
  });
}

function ofCommand(sentence: Sentence): Prohibition | undefined {
  const [, verb = '', subject = ''] = OF_COMMAND.exec(wordingOf(sentence)) ?? [];
  if (!PLAIN_COMMAND.test(subject) || (/use/i.test(verb) && !PROGRAM.test(subject))) return undefined;
  return { kind: 'command', subject, existingOnly: false, start: sentence.start };
}

function ofPath(sentence: Sentence, resolver: Resolver, workspace: Workspace): Prohibition | undefined {
  const [, qualifier = '', written] = OF_PATH.exec(wordingOf(sentence)) ?? [];
  const mention = resolver.mentionsIn(sentence.block).find(({ start, path }) => start >= sentence.start && path === written);
  const target = mention && resolver.resolve(mention);
  if (!mention || !target) return undefined;
  const whole = workspace.index.hasFolder(target.path) ? childOf(target.path, '**') : target.path;
  const subject = isGlob(mention.path) ? resolvePath(target.base, mention.path.replace(/^\//, '')) : whole;
  const existingOnly = /existing|applied/i.test(qualifier);
  return subject === '**' ? undefined : { kind: 'path', subject, existingOnly, start: sentence.start };
}
