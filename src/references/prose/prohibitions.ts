// Finds the sentences that forbid a path or a command outright, which is all that a guard can do.

import type { InstructionFile } from '../../agents/instruction-files.js';
import { surroundingsOf } from '../../document/outline.js';
import { type Sentence, sentencesOf, wordingOf } from '../../document/sentences.js';
import { childOf, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { pathsWithin } from '../extract.js';
import { Resolver } from '../paths/resolver.js';
import { isGlob } from '../paths/spelling.js';

export interface Prohibition {
  kind: 'path' | 'command';
  /** A path or glob from the root, or a command line. */
  subject: string;
  /** Only the files that exist already. */
  existingOnly: boolean;
  start: number;
}

const MAY_FORBID =
  /\b(?:never|do not|don['’]t|(?:must|should) not)\W{1,8}(?:\w+\W{1,4})?(?:edit|modif|change|touch|delete|remove|(?:over)?write|alter|run|execute|use|force)/i;
// A heading or label that puts "never" before each item of its list.
const NEVER_TITLE = /^\W*(?:never|do not|don['’]t)(?: do)?\W*$/i;
const MAY_HAVE_NEVER_TITLE = /\b(?:never|do not|don['’]t)(?: do)?[*_: ]*$/im;
const NEVER =
  "(?:^|[;:] |[-–—] ?|, so )(?:you (?:must |should )?)?(?:never|do not|don't|must not|should not):? (?:ever |manually |directly |hand-)?";
const CHANGE = '(?:edit|modify|change|touch|delete|remove|alter|overwrite|write (?:to|into))';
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
// As in "`gen/` must never be edited".
const OF_PATH_PASSIVE = new RegExp(
  `^(${WHICH})\`([^\`]+)\`(?: files)? (?:must|should) (?:not|never) be (?:edited|modified|changed|touched|deleted)${ENDING}`,
  'i',
);
const FORCE_PUSH = new RegExp(`${NEVER}force[- ]push(?: to \`?(main|master)\`?)?${ENDING}`, 'i');
const PROGRAM = '(?:git|gh|rm|sudo|npm|npx|pnpm|yarn|pip3?|terraform|kubectl|helm|docker|aws|gcloud)';
const OF_COMMAND = new RegExp(
  `${NEVER}(run|execute|use):? (?:\`([^\`]+)\`|(${PROGRAM} [a-z-]+(?: --?[a-z-]+)*))${ENDING}`,
  'i',
);
const LIST = /`[^`]+`(?:(?:,|,? or|,? and) `[^`]+`)+/;
const EXCEPTION = /\b(?:unless|except|without|until|if|when|only)\b/i;
const KNOWN_COMMAND = new RegExp(`^${PROGRAM}(?: |$)`);
const PLAIN_COMMAND = /^[\w./][\w./:@-]*(?: [\w./:=@-]+){0,5}$/;

export function prohibitionsOf(workspace: Workspace, file: InstructionFile): Prohibition[] {
  const { document } = file;
  const hasTitle = MAY_HAVE_NEVER_TITLE.test(document.text);
  if (!hasTitle && !MAY_FORBID.test(document.text)) return [];

  return sentencesOf(document).flatMap((sentence, i, all) => {
    const { text, block } = sentence;
    const forbids = MAY_FORBID.test(text);
    if (text.length > 400 || !(forbids || hasTitle) || EXCEPTION.test(text)) return [];
    const { headings, leadIns } = surroundingsOf(document, block);
    if (leadIns.some((leadIn) => EXCEPTION.test(leadIn))) return [];
    const before = all[i - 1]?.block === block ? all[i - 1] : undefined;
    // A later sentence under such a title says what to do instead.
    if (!forbids && (before || !NEVER_TITLE.test(leadIns[0] ?? headings[0] ?? ''))) return [];
    const wording = `${forbids ? '' : 'never '}${wordingOf(sentence)}`;
    const own = eachOfList(wording).flatMap(
      (one) => ofCommand(one, sentence) ?? ofPath(one, sentence, workspace, file) ?? [],
    );
    if (own.length > 0 || !before || !/\b(?:it|them)\b/.test(text)) return own;
    return ofPath(`${wordingOf(before).replace(/\.$/, '')}; ${wording}`, before, workspace, file) ?? [];
  });
}

/** "Never run `a` or `b`" is two bans. */
function eachOfList(wording: string): string[] {
  const items = LIST.exec(wording)?.[0].match(/`[^`]+`/g);
  return items?.map((item) => wording.replace(LIST, () => item)) ?? [wording];
}

function ofCommand(wording: string, { start }: Sentence): Prohibition | undefined {
  const [forcing, branch] = FORCE_PUSH.exec(wording) ?? [];
  if (forcing)
    return { kind: 'command', subject: `git push --force${branch ? ` ${branch}` : ''}`, existingOnly: false, start };
  const [, verb = '', inCode, subject = inCode ?? ''] = OF_COMMAND.exec(wording) ?? [];
  const isKnown = KNOWN_COMMAND.test(subject);
  // After "use", a code span is more often a function or a type. A long line is more often a remark on options.
  const isBan = /use/i.test(verb) ? isKnown && inCode !== undefined : isKnown || subject.split(' ').length <= 3;
  return isBan && PLAIN_COMMAND.test(subject) ? { kind: 'command', subject, existingOnly: false, start } : undefined;
}

function ofPath(
  wording: string,
  sentence: Sentence,
  workspace: Workspace,
  file: InstructionFile,
): Prohibition | undefined {
  const [, qualifier = '', written] =
    OF_PATH_BEFORE.exec(wording) ?? OF_PATH_PASSIVE.exec(wording) ?? OF_PATH.exec(wording) ?? [];
  const mention = pathsWithin(file.document, sentence).find(({ path }) => path === written);
  const target = mention && new Resolver(workspace, file).resolve(mention);
  if (!mention || !target) return undefined;
  const whole = workspace.index.hasFolder(target.path) ? childOf(target.path, '**') : target.path;
  const subject = isGlob(mention.path) ? resolvePath(target.base, mention.path.replace(/^\//, '')) : whole;
  const existingOnly = /existing|applied/i.test(qualifier);
  return subject === '**' ? undefined : { kind: 'path', subject, existingOnly, start: sentence.start };
}
