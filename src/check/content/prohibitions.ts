// Finds the sentences that forbid a path or a command outright, which is all that a guard can do.

import { childOf, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { InstructionFile } from '../instruction-files.js';
import { Resolver } from '../paths/resolver.js';
import { isGlob } from '../paths/spelling.js';
import { mentionsIn, type Sentence, sentencesOf, surroundingsOf, wordingOf } from './sentences.js';

export interface Prohibition {
  kind: 'path' | 'command';
  /** A path or glob from the root, or a command line. */
  subject: string;
  /** Only the files that exist already. */
  existingOnly: boolean;
  start: number;
}

const MAY_FORBID =
  /\b(?:never|do not|don['’]t|must not)\W{1,4}(?:\w+\W{1,4})?(?:edit|modify|change|touch|delete|run|execute|use)\b/i;
const NEVER =
  "(?:^|[;:] |[-–—] ?|, so )(?:you (?:must |should )?)?(?:never|do not|don't|must not) (?:ever |manually |directly |hand-)?";
const CHANGE = '(?:edit|modify|change|touch|delete)';
const CHANGES = `${CHANGE}(?:(?:,| or|, or) ${CHANGE})*`;
// Anything else after the subject is a condition, which a guard cannot judge.
const ENDING =
  '(?: (?:directly|manually|by hand|yourself|ever|folder|directory|files?))*(?:[.!]?$|[;:,] | [-–—(]|[–—]| because | or `)';
const WHICH = '(?:(?:the|any|existing|generated|applied) )*(?:[a-z]+(?::| in| under| inside) (?:the )?)?';
const OF_PATH = new RegExp(`${NEVER}${CHANGES} (${WHICH})\`?([^\`\\s]+?)\`?${ENDING}`, 'i');
// As in "`gen/` is generated; never edit it".
const OF_PATH_BEFORE = new RegExp(
  `^(${WHICH})\`([^\`]+)\` (?:is|are) [^\`;:]+${NEVER}${CHANGES} (?:it|them)${ENDING}`,
  'i',
);
const PROGRAM = '(?:git|gh|rm|sudo|npm|npx|pnpm|yarn|pip3?|terraform|kubectl|helm|docker|aws|gcloud)';
const OF_COMMAND = new RegExp(
  `${NEVER}(run|execute|use):? (?:\`([^\`]+)\`|(${PROGRAM} [a-z-]+(?: --?[a-z-]+)*))${ENDING}`,
  'i',
);
const EXCEPTION = /\b(?:unless|except|without|until|if|when|only)\b/i;
const KNOWN_COMMAND = new RegExp(`^${PROGRAM}(?: |$)`);
const PLAIN_COMMAND = /^[\w./][\w./:@-]*(?: [\w./:=@-]+){0,5}$/;

export function prohibitionsOf(workspace: Workspace, file: InstructionFile): Prohibition[] {
  if (!MAY_FORBID.test(file.document.text)) return [];

  return sentencesOf(file.document).flatMap((sentence) => {
    if (sentence.text.length > 400 || !MAY_FORBID.test(sentence.text) || EXCEPTION.test(sentence.text)) return [];
    if (surroundingsOf(file.document, sentence.block).leadIns.some((leadIn) => EXCEPTION.test(leadIn))) return [];
    return ofCommand(sentence) ?? ofPath(sentence, workspace, file) ?? [];
  });
}

function ofCommand(sentence: Sentence): Prohibition | undefined {
  const [, verb = '', inCode, subject = inCode ?? ''] = OF_COMMAND.exec(wordingOf(sentence)) ?? [];
  const isKnown = KNOWN_COMMAND.test(subject);
  // After "use", a code span is more often a function or a type. A long line is more often a remark on options.
  const isBan = /use/i.test(verb) ? isKnown && inCode !== undefined : isKnown || subject.split(' ').length <= 3;
  return isBan && PLAIN_COMMAND.test(subject)
    ? { kind: 'command', subject, existingOnly: false, start: sentence.start }
    : undefined;
}

function ofPath(sentence: Sentence, workspace: Workspace, file: InstructionFile): Prohibition | undefined {
  const wording = wordingOf(sentence);
  const [, qualifier = '', written] = OF_PATH_BEFORE.exec(wording) ?? OF_PATH.exec(wording) ?? [];
  const mention = mentionsIn(file.document, sentence).find(({ path }) => path === written);
  const target = mention && new Resolver(workspace, file).resolve(mention);
  if (!mention || !target) return undefined;
  const whole = workspace.index.hasFolder(target.path) ? childOf(target.path, '**') : target.path;
  const subject = isGlob(mention.path) ? resolvePath(target.base, mention.path.replace(/^\//, '')) : whole;
  const existingOnly = /existing|applied/i.test(qualifier);
  return subject === '**' ? undefined : { kind: 'path', subject, existingOnly, start: sentence.start };
}
