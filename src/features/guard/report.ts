import { type Guard, isPathGuard, subjectOf } from '../../runtime/hook/store.js';
import { groupBy } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { counted, listed } from '../../text/words.js';
import type { Coverage, Hole } from './coverage.js';
import type { ListedGuard } from './listing.js';
import type { Suggestion } from './suggestions.js';

export const LIMITS = 'A guard stops accidents and is no sandbox: it does not see what a script or a program writes.';

export function describeGuard(guard: Guard): string {
  const subject = printableLine(subjectOf(guard));
  if (!isPathGuard(guard)) return `running "${subject}"`;
  return guard.existingOnly ? `changes to existing files in ${subject}` : `changes to ${subject}`;
}

export function guardLines(guards: readonly ListedGuard[], paint: Paint): string[] {
  return guards.flatMap((guard) => {
    const facts = [
      guard.files === undefined ? '' : guard.files === 0 ? 'matches no file yet' : counted(guard.files, 'file'),
      isPathGuard(guard) && guard.ci ? 'also in CI' : '',
      guard.statedIn.length > 0 ? `rule in ${printableLine(listed(guard.statedIn, 2))}` : 'no rule states it',
    ];
    const head = `${paint.bold(`Refuses ${describeGuard(guard)}`)} ${paint.dim(`(${facts.filter(Boolean).join(', ')})`)}`;
    return guard.reason ? [head, `  ${printableLine(guard.reason)}`] : [head];
  });
}

/** A row for each agent, then each hole with its fix. */
export function coverageLines(coverages: readonly Coverage[], paint: Paint): string[] {
  const rows = coverages.map(({ agent, basis, everywhere, guardedFrom, holes, consent }) => {
    const mark = guardedFrom.length === 0 ? paint.red('✗') : holes.length > 0 ? paint.yellow('◐') : paint.green('✓');
    const from = everywhere ? 'any folder' : describeFolders(guardedFrom) || 'nowhere';
    return [
      `${mark} ${agent}${basis === 'documented' ? '*' : ''}`,
      from,
      guardedFrom.length > 0 ? (consent ?? '') : '',
    ];
  });
  const header = ['hooks for', 'guarded from', 'once each user does this'].map(paint.dim);
  const isAnyDocumented = coverages.some(({ basis }) => basis === 'documented');
  const holes = coverages.flatMap(({ agent, holes: own }) => own.map((hole) => ({ agent, hole })));
  const alike = groupBy(holes, ({ hole }) => [hole.message, hole.mend, ...hole.folders].join('\n'));
  return [
    ...tableLines([header, ...rows]),
    ...(isAnyDocumented ? [paint.dim('* from documentation, not observed')] : []),
    ...(holes.length > 0 ? ['', paint.bold('Holes')] : []),
    ...[...alike.values()].flatMap((group) =>
      holeLines(
        group.map(({ agent }) => agent),
        group[0].hole,
        paint,
      ),
    ),
  ];
}

export function bypassLines(coverages: readonly Coverage[], paint: Paint): string[] {
  const rows = coverages.flatMap(({ agent, bypass, guardedFrom }) =>
    bypass && guardedFrom.length > 0 ? [[`  ${agent}`, bypass]] : [],
  );
  return rows.length > 0 ? [paint.bold('Sessions that run no hooks'), ...tableLines(rows)] : [];
}

function holeLines(agents: readonly string[], { kind, folders, message, mend: fix }: Hole, paint: Paint): string[] {
  const where = kind === 'subfolder' && folders.length > 0 ? ` (${describeFolders(folders)})` : '';
  return [`  ${agents.join(', ')}: ${printableLine(message)}${where}`, paint.dim(`    fix: ${printableLine(fix)}`)];
}

function describeFolders(folders: readonly string[]): string {
  return printableLine(
    listed(
      folders.map((folder) => (folder === '.' ? 'the root' : `${folder}/`)),
      3,
    ),
  );
}

export function suggestionLines(suggestions: readonly Suggestion[], paint: Paint): string[] {
  return [...groupBy(suggestions, ({ kind }) => kind)].flatMap(([kind, group]) => {
    const evidence = [...new Set(group.flatMap((suggestion) => suggestion.evidence))];
    const heading = `${paint.bold(kind)} ${paint.dim(`(${printableLine(listed(evidence, 1))})`)}`;
    const lines = group.flatMap(({ guard, conflict }) => [
      `  ${printableLine(addCommandOf(guard))}`,
      ...(conflict
        ? [paint.dim(`    not added by --write, as it would refuse what ${printableLine(conflict)} asks for`)]
        : []),
    ]);
    return [heading, ...lines, ''];
  });
}

export function addCommandOf(guard: Guard): string {
  const subject = isPathGuard(guard)
    ? ['--path', shellWord(guard.path), ...(guard.existingOnly ? ['--existing-only'] : [])]
    : ['--command', shellWord(guard.command)];
  return ['agentbrief guard add', ...subject, ...(guard.reason ? ['--reason', shellWord(guard.reason)] : [])].join(' ');
}

/** In double quotes where that is safe, since every system's shell reads those. */
export function shellWord(text: string): string {
  if (/^[\w./][\w./-]*$/.test(text)) return text;
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
