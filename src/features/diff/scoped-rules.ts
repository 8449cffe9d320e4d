// A trace holds a scoped rule ready whether or not any file can set it off, so that is compared here.
import { wordingOf } from '../../agents/delivery.js';
import type { ScopedRule, Trace } from '../../agents/model.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { Lines } from '../../text/lines.js';
import { listed } from '../../text/words.js';
import { git, records } from '../../workspace/git.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { TracePair } from './costs.js';
import type { TextChange } from './model.js';

/** The rules whose text is as it was, and whose patterns have lost their last file or found their first. */
export function scopedRuleChanges(
  before: Workspace,
  after: Workspace,
  pairs: readonly TracePair[],
  tokensOf: (text: string) => number,
): TextChange[] {
  const [oldRules, rules] = [rulesIn(pairs, 'was'), rulesIn(pairs, 'is')];
  if (oldRules.size === 0 || rules.size === 0) return [];
  const cameOrWent = [...pathsOnlyIn(before, after), ...pathsOnlyIn(after, before), ...deletedIn(after)];

  return [...rules].flatMap(([path, { rule, folder }]): TextChange[] => {
    const old = oldRules.get(path)?.rule;
    if (!old || bodyOf(old) !== bodyOf(rule)) return [];
    // Testing every path against every rule is slow, and most rules can be seen to be as they were.
    if (patternsOf(old) === patternsOf(rule) && !cameOrWent.some((one) => rule.matches(one))) return [];
    const [couldLoad, canLoad] = [matchesAnyIn(before, old), matchesAnyIn(after, rule)];
    if (couldLoad === canLoad) return [];
    const [{ text }, body] = [rule.file.decoded, bodyOf(rule)];
    return [
      {
        kind: canLoad ? 'gained' : 'lost',
        path: after.relative(rule.file.real),
        edited: false,
        line: new Lines(text).positionAt(text.length - body.length).line,
        lines: wordingOf(body).size,
        tokens: tokensOf(body),
        timing: 'read',
        startFolders: [folder || '.'],
        cause: `no file matches ${patternsOf(canLoad ? old : rule)}`,
        mend: canLoad ? undefined : 'point the pattern at where the files are now',
      },
    ];
  });
}

/** Each rule with the first start folder that knows it. */
function rulesIn(pairs: readonly TracePair[], side: 'was' | 'is'): Map<string, { rule: ScopedRule; folder: string }> {
  const entriesOf = ({ scoped }: Trace, folder: string): [string, { rule: ScopedRule; folder: string }][] =>
    scoped.map((rule) => [rule.path, { rule, folder }]);
  return new Map(pairs.flatMap((pair) => entriesOf(pair[side], pair.folder)).reverse());
}

function pathsOnlyIn(one: Workspace, other: Workspace): string[] {
  return one.index.paths.filter((path) => !other.index.has(path)).map((path) => one.absolute(path));
}

/** The index lists a deleted file until the deletion is staged. */
function deletedIn(workspace: Workspace): string[] {
  return records(git(workspace.root, ['ls-files', '-z', '--deleted'])).map((path) => workspace.absolute(path));
}

function matchesAnyIn(workspace: Workspace, rule: ScopedRule): boolean {
  const isMatch = (path: string): boolean => rule.matches(path) && workspace.exists(path);
  return workspace.index.paths.some((path) => isMatch(workspace.absolute(path)));
}

function patternsOf({ patterns }: ScopedRule): string {
  return listed(patterns.map(({ text }) => `"${text}"`));
}

function bodyOf({ file: { decoded } }: ScopedRule): string {
  return decoded.text.slice(frontMatterOf(decoded.text)?.bodyOffset).trimStart();
}
