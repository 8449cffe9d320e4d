import { remembered, sum, unique } from '../text/collections.js';
import { estimateTokens } from '../text/tokens.js';
import { compareText } from '../text/words.js';
import type { Workspace } from '../workspace/workspace.js';
import { type Delivery, deliveryOf, type Receipt, type Timing } from './delivery.js';
import type { AgentId } from './ids.js';
import { surveyOf } from './survey.js';

/** Text that only moves to another file, and arrives as it did, is no change. */
export type ChangeKind = 'lost' | 'doubled' | 'gained' | 'undoubled' | 'retimed';

export interface DeliveryChange {
  kind: ChangeKind;
  /** The real file, from the root: the one that held the text if it is lost or undoubled, else the one that holds it. */
  path: string;
  lines: readonly string[];
  /** When the text now arrives; for lost and undoubled text, when it did. */
  timing: Timing;
  /** From the root, which is "". */
  startFolders: string[];
}

export interface AgentChanges {
  agent: AgentId;
  /** Estimated, for a start at the root. */
  startTokens: { before: number; after: number };
  changes: DeliveryChange[];
}

interface Shift {
  kind: ChangeKind;
  receipt: Receipt;
  lines: readonly string[];
}

/** What an agent gains and loses between two workspaces with one root, from every start folder that matters. */
export function compareDeliveries(before: Workspace, after: Workspace, agent: AgentId): AgentChanges {
  const [was, is] = [surveyOf(before), surveyOf(after)];
  const changes = new Map<string, DeliveryChange>();
  for (const folder of unique([...was.startFolders, ...is.startFolders]).sort()) {
    if (!before.isFolder(folder) || !after.isFolder(folder)) continue;
    const shifts = shiftsBetween(deliveryOf(was.traceFrom(agent, folder)), deliveryOf(is.traceFrom(agent, folder)));
    for (const { kind, receipt, lines } of shifts) {
      const { timing, file } = receipt;
      const create = (): DeliveryChange => ({ kind, path: after.relative(file.real), lines, timing, startFolders: [] });
      const key = [kind, timing, lines.length, lines[0], file.real].join('\0');
      remembered(changes, key, create).startFolders.push(after.relative(folder));
    }
  }
  const [tokensBefore = 0, tokensAfter = 0] = [was, is].map((survey) =>
    sum(survey.traceFrom(agent, after.root).start.map(({ text }) => estimateTokens(text))),
  );
  return {
    agent,
    startTokens: { before: tokensBefore, after: tokensAfter },
    changes: [...changes.values()].sort((a, b) => compareText(a.path, b.path)),
  };
}

function shiftsBetween(before: Delivery, after: Delivery): Shift[] {
  const [left, came] = [linesOnlyIn(before, after), linesOnlyIn(after, before)];
  const mayHaveMoved = left.length > 0 && came.length > 0;
  const [leftAt, cameAt] = [timingsOf(mayHaveMoved ? left : []), timingsOf(mayHaveMoved ? came : [])];
  const [wasThere, isThere] = [membershipIn(before), membershipIn(after)];
  const shifts: Shift[] = [];
  const add = (kind: ChangeKind, receipt: Receipt, lines: readonly string[]): void => {
    if (lines.length > 0) shifts.push({ kind, receipt, lines });
  };
  for (const [receipt, lines] of left) {
    const gone = lines.filter((line) => !cameAt.has(line));
    const lost = gone.filter((line) => !isThere(line));
    // Headings and fences recur in unrelated files, so text is a copy only when all of it is.
    if (lost.length > 0) add('lost', receipt, lost);
    else if (gone.length === lines.length) add('undoubled', receipt, gone);
  }
  for (const [receipt, lines] of came) {
    const fresh = lines.filter((line) => !leftAt.has(line));
    const isCopy = fresh.length === receipt.lines.size && fresh.every(wasThere);
    add(isCopy || receipt.times > 1 ? 'doubled' : 'gained', receipt, fresh);
    const retimed = lines.filter((line) => leftAt.get(line)?.has(receipt.timing) === false);
    add('retimed', receipt, retimed);
  }
  for (const [path, receipt] of after) {
    const old = before.get(path);
    const kind = old && shiftOfKeptText(old, receipt);
    if (kind)
      add(
        kind,
        receipt,
        [...receipt.lines].filter((line) => old.lines.has(line)),
      );
  }
  return shifts;
}

function shiftOfKeptText(before: Receipt, after: Receipt): ChangeKind | undefined {
  if (after.times > Math.max(before.times, 1)) return 'doubled';
  if (before.times > Math.max(after.times, 1)) return 'undoubled';
  return before.timing === after.timing ? undefined : 'retimed';
}

/** For each file, the lines that it brings in one delivery and not in the other. */
function linesOnlyIn(one: Delivery, other: Delivery): [Receipt, string[]][] {
  return [...one].flatMap(([path, receipt]): [Receipt, string[]][] => {
    const otherLines = other.get(path)?.lines;
    if (otherLines === receipt.lines) return [];
    const lines = [...receipt.lines].filter((line) => !otherLines?.has(line));
    return lines.length > 0 ? [[receipt, lines]] : [];
  });
}

function timingsOf(files: readonly [Receipt, string[]][]): Map<string, Set<Timing>> {
  const timings = new Map<string, Set<Timing>>();
  for (const [{ timing }, lines] of files) {
    for (const line of lines) remembered(timings, line, () => new Set()).add(timing);
  }
  return timings;
}

function membershipIn(delivery: Delivery): (line: string) => boolean {
  let all: Set<string> | undefined;
  return (line) => {
    all ??= new Set([...delivery.values()].flatMap(({ lines }) => [...lines]));
    return all.has(line);
  };
}
