import { oncePerPair, remembered, sum, unique } from '../text/collections.js';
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

type Lines = ReadonlySet<string>;

/** A thousand start folders each lose nearly the same lines of the root's file, so they are not listed for each. */
interface Shift {
  kind: ChangeKind;
  receipt: Receipt;
  lines: Lines;
  except: Lines;
}

const NONE: Lines = new Set();
/** More sets than this are searched as one. */
const FEW_SETS = 16;

/** What an agent gains and loses between two workspaces with one root, from every start folder that matters. */
export function compareDeliveries(before: Workspace, after: Workspace, agent: AgentId): AgentChanges {
  const [was, is] = [surveyOf(before), surveyOf(after)];
  const changes = new Map<string, DeliveryChange>();
  for (const folder of unique([...was.startFolders, ...is.startFolders]).sort()) {
    if (!before.isFolder(folder) || !after.isFolder(folder)) continue;
    const shifts = shiftsBetween(deliveryOf(was.traceFrom(agent, folder)), deliveryOf(is.traceFrom(agent, folder)));
    for (const { kind, receipt, lines, except } of shifts) {
      const { timing, file } = receipt;
      const create = (): DeliveryChange => {
        const listed = [...lines].filter((line) => !except.has(line));
        return { kind, path: after.relative(file.real), lines: listed, timing, startFolders: [] };
      };
      const key = [kind, timing, lines.size - except.size, firstOf(lines, except), file.real].join('\0');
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
  const [amongLeft, amongCame] = [finderIn(left), finderIn(came)];
  const [amongBefore, amongAfter] = [finderIn([...before.values()]), finderIn([...after.values()])];
  const leftAt = new Map<Timing, (lines: Lines) => Lines>();
  const shifts: Shift[] = [];
  const add = (kind: ChangeKind, receipt: Receipt, lines: Lines, except = NONE): void => {
    if (lines.size > except.size) shifts.push({ kind, receipt, lines, except });
  };
  for (const { receipt, lines } of left) {
    const stillThere = amongAfter(lines);
    // Headings and fences recur in unrelated files, so text is a copy only when all of it is.
    if (stillThere.size < lines.size) add('lost', receipt, lines, stillThere);
    else if (amongCame(lines).size === 0) add('undoubled', receipt, lines);
  }
  for (const { receipt, lines } of came) {
    const moved = amongLeft(lines);
    const isCopy = lines.size - moved.size === receipt.lines.size && amongBefore(lines).size === lines.size;
    add(isCopy || receipt.times > 1 ? 'doubled' : 'gained', receipt, lines, moved);
    const amongAsTimed = remembered(leftAt, receipt.timing, (timing) =>
      finderIn(left.filter((each) => each.receipt.timing === timing)),
    );
    if (moved.size > 0) add('retimed', receipt, moved, amongAsTimed(lines));
  }
  for (const [path, receipt] of after) {
    const old = before.get(path);
    const kind = old && shiftOfKeptText(old, receipt);
    if (kind) add(kind, receipt, inBoth(receipt.lines, old.lines));
  }
  return shifts;
}

function shiftOfKeptText(before: Receipt, after: Receipt): ChangeKind | undefined {
  if (after.times > Math.max(before.times, 1)) return 'doubled';
  if (before.times > Math.max(after.times, 1)) return 'undoubled';
  return before.timing === after.timing ? undefined : 'retimed';
}

/** For each file, the lines that it brings in one delivery and not in the other. */
function linesOnlyIn(one: Delivery, other: Delivery): { receipt: Receipt; lines: Lines }[] {
  return [...one].flatMap(([path, receipt]) => {
    const otherLines = other.get(path)?.lines ?? NONE;
    const lines = otherLines === receipt.lines ? NONE : onlyInFirst(receipt.lines, otherLines);
    return lines.size > 0 ? { receipt, lines } : [];
  });
}

const onlyInFirst = oncePerPair((a: Lines, b: Lines): Lines => new Set([...a].filter((line) => !b.has(line))));

const inBoth = oncePerPair((a: Lines, b: Lines): Lines => {
  const [few, many] = a.size <= b.size ? [a, b] : [b, a];
  return new Set([...few].filter((line) => many.has(line)));
});

/** Gives those of some lines that are in any of these. */
function finderIn(holders: readonly { lines: Lines }[]): (lines: Lines) => Lines {
  let sets: Lines[] | undefined;
  return (lines) => {
    sets ??=
      holders.length > FEW_SETS
        ? [new Set(holders.flatMap((each) => [...each.lines]))]
        : holders.map((each) => each.lines);
    const found = sets.map((set) => inBoth(lines, set)).filter(({ size }) => size > 0);
    return found.length > 1 ? new Set(found.flatMap((set) => [...set])) : (found[0] ?? NONE);
  };
}

function firstOf(lines: Lines, except: Lines): string | undefined {
  for (const line of lines) if (!except.has(line)) return line;
  return undefined;
}
