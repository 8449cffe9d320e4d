import { type AgentId, inAgentOrder } from '../../agents/ids.js';
import { folderOf, type InstructionFile, instructionFilesOf } from '../../agents/instruction-files.js';
import { surveyOf } from '../../agents/survey.js';
import type { Team } from '../../config/team.js';
import { documentOf } from '../../document/document.js';
import { groupBy, oncePer } from '../../text/collections.js';
import { isInside } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { WordingChange } from './model.js';
import { isWeakened, type Statement, statementsOf } from './statements.js';

/** Two sentences that share this much of their words are one, reworded. */
const MIN_LIKENESS = 0.5;
/** Past this many pairs, sentences are only added and removed. */
const MAX_PAIRS = 1_000_000;

type ReachingFile = InstructionFile & Pick<WordingChange, 'patterns'>;

interface Placed extends Statement {
  file: ReachingFile;
}

const placedIn = oncePer((file: InstructionFile): Placed[] =>
  statementsOf(file.document).map((one) => ({ ...one, file })),
);
const keysIn = oncePer((file: InstructionFile) => new Set(placedIn(file).map(({ key }) => key)));
const wordsOf = oncePer(
  ({ key }: Statement) => new Set(key.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu)),
);

/** What edits have added, removed and reworded, with lost and weakened prohibitions first. */
export function wordingChanges(before: Workspace, after: Workspace, { agents }: Team): WordingChange[] {
  const [oldFiles, files] = [reachingFilesOf(before, agents), reachingFilesOf(after, agents)];
  const [was, is] = [editedIn(oldFiles, after), editedIn(files, before)];
  const counterparts = groupBy(is, ({ key }) => key);
  const oldKeys = new Set(was.map(({ key }) => key));
  const removed = was.filter((old) => !counterparts.has(old.key) && !isSaidAbove(old, files));
  const added = new Set(is.filter((now) => !oldKeys.has(now.key) && !isSaidAbove(now, oldFiles)));
  const mayPair = removed.length * added.size <= MAX_PAIRS;

  const changes = removed.map((old) => {
    const now = mayPair ? likest(old, added) : undefined;
    if (!now) return describe('removed', old);
    added.delete(now);
    return describe(isWeakened(old, now) ? 'weakened' : 'reworded', now, old);
  });
  // The same words forbid less once they have left a list under "Never:".
  const demoted = was.flatMap((old) => {
    const same = counterparts.get(old.key);
    return same?.every(({ force }) => force < old.force) ? describe('weakened', same[0], old) : [];
  });
  const all = [...changes, ...demoted, ...[...added].map((now) => describe('added', now))];
  // Copies of one rule for several agents are one change.
  const copies = groupBy(all, ({ kind, before: old, after: now, folders }) =>
    JSON.stringify([kind, old, now, folders]),
  );
  return [...copies.values()]
    .map((group) => ({ ...group[0], agents: inAgentOrder(group.flatMap((change) => change.agents)) }))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

/** A scoped rule counts for the agents that hold it ready, whether or not a read has brought it. */
function reachingFilesOf(workspace: Workspace, team: readonly AgentId[]): ReachingFile[] {
  return instructionFilesOf(workspace, team).flatMap((file) => {
    const home = workspace.absolute(folderOf(file));
    const rules = (file.kind === 'rule' ? team : []).flatMap((agent) => {
      const { scoped } = surveyOf(workspace).regionOf(home).traceFrom(agent, home);
      return scoped.filter((rule) => rule.file === file.source).map(({ patterns }) => ({ agent, patterns }));
    });
    const agents = inAgentOrder([...file.agents, ...rules.map(({ agent }) => agent)]);
    return agents.length > 0 ? { ...file, agents, patterns: rules[0]?.patterns.map(({ text }) => text) } : [];
  });
}

/** The statements of the files that the other side lacks or has with another text, less those that stay in place. */
function editedIn(files: readonly InstructionFile[], other: Workspace): Placed[] {
  return files.flatMap((file) => {
    const counterpart = other.read(file.source.real);
    if (counterpart?.bytes.equals(file.source.bytes)) return [];
    const kept = new Set(
      counterpart && statementsOf(documentOf(counterpart)).map(({ key, force }) => `${force} ${key}`),
    );
    return placedIn(file).filter(({ key, force }) => !kept.has(`${force} ${key}`));
  });
}

/** Whether the same agents get these words anyway, from an always-on file of the same folder or one above. */
function isSaidAbove({ key, file }: Placed, others: readonly InstructionFile[]): boolean {
  return others.some(
    (other) =>
      other.kind === 'instructions' &&
      isInside(folderOf(file), folderOf(other)) &&
      file.agents.every((agent) => other.agents.includes(agent)) &&
      keysIn(other).has(key),
  );
}

function likest(old: Placed, candidates: Iterable<Placed>): Placed | undefined {
  let best: { now: Placed; likeness: number } | undefined;
  for (const now of candidates) {
    const [a, b] = [wordsOf(old), wordsOf(now)];
    const shared = [...a].filter((word) => b.has(word)).length;
    const likeness = (2 * shared) / (a.size + b.size) - (now.file.path === old.file.path ? 0 : 0.2);
    if (likeness >= MIN_LIKENESS && likeness > (best?.likeness ?? 0)) best = { now, likeness };
  }
  return best?.now;
}

function describe(kind: WordingChange['kind'], { file, line, text, force }: Placed, old?: Placed): WordingChange {
  return {
    kind,
    prohibition: Math.max(force, old?.force ?? 0) > 0,
    path: file.path,
    line,
    before: kind === 'removed' ? text : old?.text,
    after: kind === 'removed' ? undefined : text,
    agents: file.agents,
    folders: file.folders.map((folder) => folder || '.'),
    patterns: file.patterns,
  };
}

function rankOf({ kind, prohibition }: WordingChange): number {
  return kind === 'removed' && prohibition ? -1 : ['weakened', 'removed', 'reworded', 'added'].indexOf(kind);
}
