// A trace holds a scoped rule ready whichever files can set it off, so those files are compared here.
import { wordingOf } from '../../agents/delivery.js';
import type { ScopedRule } from '../../agents/model.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { oncePer } from '../../text/collections.js';
import { Lines } from '../../text/lines.js';
import { listed } from '../../text/words.js';
import { git, records } from '../../workspace/git.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { TracePair } from './costs.js';
import type { TextChange } from './model.js';

const MAX_EXAMPLES = 3;

/** The working tree and the commit that it is compared with. */
export interface Sides {
  before: Workspace;
  after: Workspace;
}

interface PlacedRule {
  rule: ScopedRule;
  /** The first start folder that knows it. */
  folder: string;
}

/** The files that lose or gain a rule which exists on both sides, because its patterns changed or lost their last file. */
export function scopedRuleChanges(
  sides: Sides,
  pairs: readonly TracePair[],
  tokensOf: (text: string) => number,
): TextChange[] {
  const { before, after } = sides;
  const [oldRules, rules] = [rulesIn(pairs, 'was'), rulesIn(pairs, 'is')];
  return [...rules].flatMap(([path, { rule, folder }]): TextChange[] => {
    const renamed = (): PlacedRule | undefined =>
      [...oldRules].find(([from, old]) => !rules.has(from) && bodyOf(old.rule) === bodyOf(rule))?.[1];
    const old = (oldRules.get(path) ?? renamed())?.rule;
    if (!old) return [];
    // Testing every path against every rule is slow, and most rules can be seen to be as they were.
    const isSame = patternsOf(old) === patternsOf(rule) && old.path === rule.path && frontOf(old) === frontOf(rule);
    if (isSame && !cameOrWent(sides).some((one) => rule.matches(one))) return [];
    const [had, has] = [matchesIn(before, old), matchesIn(after, rule)];
    const isCovered = (file: string, others: Map<string, PlacedRule>, own: ScopedRule): boolean =>
      [...others.values()].some((other) => other.rule.matches(file) && bodyOf(other.rule).includes(bodyOf(own)));
    const survivors = had.filter((file) => after.exists(file));
    const kept = new Set(survivors);
    const losers = survivors.filter((file) => !rule.matches(file) && !isCovered(file, rules, old));
    const gainers = has.filter((file) => !kept.has(file) && before.exists(file) && !isCovered(file, oldRules, rule));

    const change = (kind: 'lost' | 'gained', files: readonly string[], cause: string, mend?: string): TextChange => {
      const [{ text }, body] = [rule.file.decoded, bodyOf(rule)];
      const examples = files.slice(0, MAX_EXAMPLES).map((file) => after.relative(file));
      return {
        kind,
        path: after.relative(rule.file.real),
        edited: false,
        line: new Lines(text).positionAt(text.trimEnd().length - body.length).line,
        lines: wordingOf(body).size,
        tokens: tokensOf(body),
        timing: 'read',
        startFolders: [folder || '.'],
        files: files.length > 0 ? { count: files.length, examples } : undefined,
        cause,
        mend,
      };
    };
    const help = 'point the pattern at where the files are now';
    if (had.length > 0 && has.length === 0)
      return [change('lost', losers, `no file matches ${patternsOf(rule)}`, help)];
    if (had.length === 0 && has.length > 0) return [change('gained', gainers, `no file matches ${patternsOf(old)}`)];
    const cause = `the rule is now for ${patternsOf(rule)}, not ${patternsOf(old)}`;
    return [
      ...(losers.length > 0 ? [change('lost', losers, cause)] : []),
      ...(gainers.length > 0 ? [change('gained', gainers, `the rule was for ${patternsOf(old)}`)] : []),
    ];
  });
}

function rulesIn(pairs: readonly TracePair[], side: 'was' | 'is'): Map<string, PlacedRule> {
  const entries = pairs.flatMap(({ folder, [side]: { scoped } }) =>
    scoped.map((rule) => [rule.path, { rule, folder }] as const),
  );
  return new Map(entries.reverse());
}

/** The absolute paths that only one side has. The index lists a deleted file until the deletion is staged. */
const cameOrWent = oncePer(({ before, after }: Sides) => {
  const onlyIn = (one: Workspace, other: Workspace): string[] =>
    one.index.paths.filter((path) => !other.index.has(path));
  const deleted = records(git(after.root, ['ls-files', '-z', '--deleted']));
  return [...onlyIn(before, after), ...onlyIn(after, before), ...deleted].map((path) => after.absolute(path));
});

function matchesIn(workspace: Workspace, rule: ScopedRule): string[] {
  const paths = workspace.index.paths.map((path) => workspace.absolute(path));
  return paths.filter((path) => rule.matches(path) && workspace.exists(path)).sort();
}

function patternsOf({ patterns }: ScopedRule): string {
  return listed(patterns.map(({ text }) => `"${text}"`));
}

/** It holds the negated patterns too. */
function frontOf({ file }: ScopedRule): string | undefined {
  return frontMatterOf(file.decoded.text)?.source.replaceAll('\r', '');
}

function bodyOf({ file: { decoded } }: ScopedRule): string {
  return decoded.text.slice(frontMatterOf(decoded.text)?.bodyOffset).trim();
}
