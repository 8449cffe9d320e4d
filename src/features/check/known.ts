// Recognises a finding again after edits. Line numbers play no part, so nothing depends on where a line stands.
import { createHash } from 'node:crypto';
import type { Document } from '../../document/document.js';
import { isAboutWholeFile, ruleOf } from '../../rules/list.js';
import type { RuleReport } from '../../session/run.js';
import { groupBy, oncePer, sum } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import type { Workspace } from '../../workspace/workspace.js';
import { documentAt } from './source-line.js';

/** What is remembered of a finding. A baseline stores these, so the fields and the hash must never change. */
export interface KnownFinding {
  rule: string;
  file: string;
  message: string;
  lineHash: string;
  /** Only for a finding about a whole file, which is a new one when it hits a further agent. */
  agents?: readonly string[] | undefined;
  lostBytes?: number | undefined;
}

/** Findings with the same key are the same finding. Undefined means that this way of telling does not apply. */
type KeyOf = (finding: KnownFinding) => string | undefined;

const byMessage: KeyOf = ({ rule, message }) => (ruleOf(rule)?.knownBy === 'line' ? undefined : `${rule}\0${message}`);
const byLine: KeyOf = ({ rule, lineHash }) => `${rule}\0${lineHash}`;
const byBoth: KeyOf = ({ rule, lineHash, message }) => `${rule}\0${lineHash}\0${message}`;
const byRule: KeyOf = ({ rule }) => (isAboutWholeFile(rule) ? rule : undefined);

export function toKnown(
  workspace: Workspace,
  { rule, file, line, message, agents, lostBytes }: RuleReport,
): KnownFinding {
  const lineHash = hashOf(documentAt(workspace, file)?.lines.textOf(line) ?? '');
  return {
    file,
    rule,
    message: maskSecrets(message),
    lineHash,
    agents: isAboutWholeFile(rule) ? agents : undefined,
    lostBytes,
  };
}

/** The reports that are not among the known findings, and the known ones that are no longer reported. */
export function compareWithKnown(
  workspace: Workspace,
  reports: readonly RuleReport[],
  known: readonly KnownFinding[],
): { fresh: RuleReport[]; gone: KnownFinding[] } {
  if (known.length === 0) return { fresh: [...reports], gone: [] };
  const fresh = new Map(reports.map((report) => [report, toKnown(workspace, report)]));
  const unmatched = new Set(known);
  // Each known finding excuses one report, and the surest ways of telling go first.
  const pair = (keyOf: KeyOf, isEligible: (old: KnownFinding) => boolean = () => true): void => {
    if (fresh.size === 0) return;
    const candidates = groupBy([...unmatched].filter(isEligible), keyOf);
    candidates.delete(undefined);
    for (const [report, now] of fresh) {
      const old = candidates
        .get(keyOf(now))
        ?.find((one) => unmatched.has(one) && coversAgents(one, now) && !hasGrown(one, now));
      if (!old) continue;
      unmatched.delete(old);
      fresh.delete(report);
    }
  };
  for (const keyOf of [byBoth, byMessage, byLine, byRule]) pair(inSameFile(keyOf));
  for (const keyOf of [byBoth, byLine]) pair(keyOf, (old) => hasLeftItsFile(workspace, old));
  pair(byMessage, (old) => isGone(workspace, old.file));
  return { fresh: [...fresh.keys()], gone: [...unmatched] };
}

function inSameFile(keyOf: KeyOf): KeyOf {
  return (finding) => keyOf(finding)?.concat('\0', finding.file);
}

function coversAgents(old: KnownFinding, now: KnownFinding): boolean {
  return !old.agents || !now.agents || now.agents.every((agent) => old.agents?.includes(agent));
}

function hasGrown(old: KnownFinding, now: KnownFinding): boolean {
  if (now.lostBytes === undefined) return false;
  return old.lostBytes === undefined ? excessIn(now) > excessIn(old) : now.lostBytes > old.lostBytes;
}

/** A baseline from before `lostBytes` has the size of a cut in its message: "30,000 + 3,000 bytes is over … 32,768". */
function excessIn({ message }: KnownFinding): number {
  const [, sizes = '', limit] = /([\d, +]+) bytes is over \D*([\d,]+)/.exec(message) ?? [];
  const numberIn = (text: string): number => Number(text.replaceAll(',', ''));
  return limit === undefined ? 0 : sum(sizes.split('+').map(numberIn)) - numberIn(limit);
}

function isGone(workspace: Workspace, file: string): boolean {
  return workspace.resolve(workspace.absolute(file)).kind === 'missing';
}

// Only a line that was moved, or whose file was renamed, takes its finding to another file. A copy is a new fault.
function hasLeftItsFile(workspace: Workspace, { rule, file, lineHash }: KnownFinding): boolean {
  if (isGone(workspace, file)) return true;
  const document = documentAt(workspace, file);
  return document !== undefined && !isAboutWholeFile(rule) && !lineHashesOf(document).has(lineHash);
}

const lineHashesOf = oncePer(({ text }: Document) => new Set(splitLines(text).map(hashOf)));

function hashOf(line: string): string {
  return createHash('sha256').update(line.trim().replace(/\s+/g, ' ')).digest('hex').slice(0, 12);
}
