// What `bridge` says about rules, skills and copies.
import { inAgentOrder } from '../../agents/ids.js';
import { diffLines } from '../../edit/report-diff.js';
import { describeFiles } from '../../edit/report-effects.js';
import { groupBy, unique } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { counted, listed } from '../../text/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import { agentsThat, type Description, describeMismatch, describeScopes } from './parity/describe.js';
import type { Mismatch } from './parity/mismatch.js';
import type { Bridging } from './plan.js';
import type { Repaired } from './share.js';

const MAX_LISTED = 10;
const MAX_CONFLICT_LINES = 40;

type Action = 'shared' | 'moved' | 'renewed' | 'merged' | 'adopted' | 'removed' | 'undoubled';

function actionOf({ mismatch, isMove }: Repaired): Action {
  if (isMove) return 'moved';
  if (mismatch.kind === 'stale') return mismatch.edited.length > 0 ? 'merged' : 'renewed';
  const actions: Partial<Record<Mismatch['kind'], Action>> = {
    unmarked: 'adopted',
    orphan: 'removed',
    doubled: 'undoubled',
  };
  return actions[mismatch.kind] ?? 'shared';
}

export function sharingSummary({ repaired }: Bridging): string[] {
  const groups = groupBy(repaired, (one) => [actionOf(one), actionOf(one) === 'shared' && one.mismatch.subject].join());
  return [...groups.values()].map((group) => {
    const [first] = group;
    const paths = unique(group.map(({ mismatch }) => mismatch.path));
    const files = describeFiles(paths);
    const sentences: Record<Action, string> = {
      shared: `Shares ${counted(paths.length, first.mismatch.subject)} with ${listed(inAgentOrder(group.flatMap(({ agents }) => agents)))}: ${files}.`,
      moved: `Moves the text of ${files} to AGENTS.md, where every agent gets it.`,
      renewed: `Renews the copies of ${files}.`,
      merged: `Takes the edits of copies back to ${files}.`,
      adopted: `Marks equal files as copies, to keep them equal: ${files}.`,
      removed: `Removes unedited copies that nothing calls for: ${files}.`,
      undoubled: `Keeps ${listed(unique(group.flatMap(({ mismatch }) => mismatch.agents)))} from getting ${counted(paths.length, 'rule')} twice.`,
    };
    return sentences[actionOf(first)];
  });
}

interface Left extends Description {
  kind: Mismatch['kind'];
  files: string[];
  first: Mismatch;
}

function leftOf(workspace: Workspace, { mismatches }: Bridging, most: number): Left[] {
  const open = mismatches.filter(
    ({ agents, subject, kind }) => agents.length > 0 && !(kind === 'unshared' && /file/.test(subject)),
  );
  const groups = groupBy(open, (one) =>
    one.kind === 'unshared'
      ? [one.subject, one.agents, one.obstacle, !one.move].join()
      : one.kind === 'import'
        ? [one.path, one.other].join()
        : one,
  );
  const urgent = [...groups.values()].sort(
    (a, b) => Number(b[0].kind === 'conflict') - Number(a[0].kind === 'conflict'),
  );
  return urgent.slice(0, most).flatMap((group) => {
    const [first] = group;
    const base = { kind: first.kind, files: unique(group.map(({ path }) => path)), first };
    if (first.kind !== 'unshared') {
      const description = describeMismatch(workspace, first);
      return description ? { ...base, ...description } : [];
    }
    const what = group.length > 1 ? `these ${first.subject}s` : `this ${first.subject}`;
    const help = first.move ? '--move takes the text to AGENTS.md' : first.obstacle;
    return { ...base, message: `${agentsThat(first.agents, 'does', 'do')} not get ${what}`, help };
  });
}

export function sharingNotes(workspace: Workspace, bridging: Bridging, paint: Paint): string[] {
  const left = leftOf(workspace, bridging, MAX_LISTED + 1);
  const lines = left
    .slice(0, MAX_LISTED)
    .flatMap(({ files, message, help, first }) => [
      printableLine(`  ${describeFiles(files)}: ${message}`),
      paint.dim(printableLine(`    ${help}`)),
      ...(first.kind === 'conflict' ? bothSides(workspace, first.other, first.path, paint) : []),
    ]);
  const inexact = bridging.inexact.map((copy) =>
    printableLine(
      `${copy.path} ${describeScopes(copy)}: ${copy.agent} cannot say the patterns of ${copy.source} exactly.`,
    ),
  );
  const more = left.length > MAX_LISTED ? ['  and more, which --format json lists'] : [];
  return [...(lines.length > 0 ? [paint.yellow('Still out of step:'), ...lines, ...more] : []), ...inexact];
}

function bothSides(workspace: Workspace, source: string, copy: string, paint: Paint): string[] {
  const [before, after] = [source, copy].map((path) => workspace.read(workspace.absolute(path))?.bytes);
  if (!before || !after) return [];
  const edit = {
    path: copy,
    before: { kind: 'file' as const, bytes: before },
    after: { kind: 'file' as const, bytes: after },
  };
  const hunks = diffLines([edit], paint).slice(2, MAX_CONFLICT_LINES);
  return [printableLine(`--- ${source}`), printableLine(`+++ ${copy}`), ...hunks].map((line) => `    ${line}`);
}

export function sharingJson(workspace: Workspace, bridging: Bridging): object {
  return {
    shared: bridging.repaired.map((one) => ({
      action: actionOf(one),
      path: one.mismatch.path,
      agents: inAgentOrder(one.agents),
    })),
    inexact: bridging.inexact.map(({ extra, missed, ...copy }) => ({
      ...copy,
      extraFiles: extra.length,
      missedFiles: missed.length,
    })),
    outOfStep: leftOf(workspace, bridging, Number.POSITIVE_INFINITY).map(({ kind, files, message, help, first }) => ({
      kind,
      files,
      agents: inAgentOrder(first.agents),
      message,
      help,
    })),
  };
}
