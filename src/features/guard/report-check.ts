import { groupBy } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { counted, listed } from '../../text/words.js';
import { type GuardedChange, type HistoryVerdict, TRAILER } from './history.js';
import { describeGuard, shellWord } from './report.js';

const MAX_FILES_SHOWN = 10;

export function historyLines({ guards, changes }: HistoryVerdict, ref: string, paint: Paint): string[] {
  if (guards.length === 0) return ['No guard is marked for CI. Add one with "agentbrief guard add --path GLOB --ci".'];
  const faults = changes.filter(({ exception }) => exception === undefined);
  const lines = [
    ...groupBy([...faults, ...changes.filter(({ exception }) => exception)], ({ guard }) => guard),
  ].flatMap(([guard, group]) => [
    `${paint.bold(describeGuard(guard))}${guard.reason ? `: ${printableLine(guard.reason)}` : ''}`,
    ...group.slice(0, MAX_FILES_SHOWN).map((change) => changeLine(change, paint)),
    ...(group.length > MAX_FILES_SHOWN ? [`  and ${counted(group.length - MAX_FILES_SHOWN, 'more file')}`] : []),
    '',
  ]);
  const since = `since ${printableLine(ref)}`;
  const [first] = faults;
  if (!first)
    return [...lines, `No guarded file changed ${since}${changes.length > 0 ? ' without an exception' : ''}.`];
  const trailer = shellWord(`${TRAILER}: ${first.guard.path} WHY`);
  return [
    ...lines,
    `${counted(faults.length, 'guarded file')} changed ${since}. Take that back, or commit it and record the exception:`,
    printableLine(`  git commit --allow-empty -m "Allow a guarded change" -m ${trailer}`),
  ];
}

function changeLine({ path, commits, isUncommitted, exception }: GuardedChange, paint: Paint): string {
  if (exception)
    return `  ${paint.green('✓')} ${printableLine(path)}  ${paint.dim(`excepted: ${printableLine(exception)}`)}`;
  return `  ${paint.red('✗')} ${printableLine(path)}  ${paint.dim(isUncommitted ? 'not committed' : `in ${listed(commits, 3)}`)}`;
}
