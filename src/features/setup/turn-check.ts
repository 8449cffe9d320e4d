// Tells an agent that is about to stop which instructions its own work has made false or cut off.

import { withUsableConfig } from '../../config/load.js';
import type { Fields } from '../../document/data.js';
import { openProject } from '../../rules/project.js';
import type { RuleReport } from '../../session/run.js';
import { printableLine } from '../../text/printable.js';
import { maskSecrets } from '../../text/secrets.js';
import { counted } from '../../text/words.js';
import { tryGit } from '../../workspace/git.js';
import { openRepository, openRevision } from '../../workspace/open.js';
import type { User, Workspace } from '../../workspace/workspace.js';
import { compareWithKnown, type KnownFinding, toKnown } from '../check/known.js';
import { verdictOf } from '../check/verdict.js';
import { readRecord, recordPathOf, type SessionRecord, writeRecord } from './session-record.js';

const MOST_TOLD = 15;
/** A session that goes on after a compaction keeps its record. */
const STARTS_AFRESH = ['startup', 'new', 'resume', 'clear'];

export interface HookCall {
  root: string;
  user: User;
  /** What the agent wrote to the hook's input. */
  payload: Fields;
}

export function noteSessionStart(call: HookCall): void {
  const path = pathOf(call);
  const isAfresh = sessionOf(call) === '' || STARTS_AFRESH.includes(String(call.payload.source));
  if (!isAfresh && readRecord(path)) return;
  const workspace = openRepository(call.root);
  const commit = tryGit(call.root, ['rev-parse', '--verify', '--quiet', 'HEAD'])?.trim();
  writeRecord(path, { began: Math.floor(Date.now() / 1000), commit, known: knownIn(workspace) });
}

/** The words for the agent, or nothing. No fault is told twice, so this cannot keep a session going. */
export function checkTurn(call: HookCall): string | undefined {
  // The agent is going on because a hook asked it to.
  if (call.payload.stop_hook_active === true) return undefined;
  const path = pathOf(call);
  const record = readRecord(path);
  // Without a record nobody can say what was there before.
  if (!record) return void noteSessionStart(call);
  const workspace = openRepository(call.root);
  const { fresh } = compareWithKnown(workspace, faultsIn(workspace), record.known);
  if (fresh.length === 0) return undefined;
  const own = compareWithKnown(workspace, fresh, inheritedBy(call.root, record)).fresh;
  // Written first: if that fails, silence is better than saying it again at each stop.
  writeRecord(path, { ...record, known: [...record.known, ...fresh.map((report) => toKnown(workspace, report))] });
  return own.length > 0 ? wordsFor(own) : undefined;
}

/** The faults that came with older commits, as after a pull or a switch of branch. */
function inheritedBy(root: string, { began, commit }: SessionRecord): KnownFinding[] {
  const newestOld = tryGit(root, [
    'rev-list',
    '--max-count=1',
    `--before=${began - 1}`,
    'HEAD',
    ...(commit ? ['--not', commit] : []),
  ])?.trim();
  const wentBack = commit !== undefined && tryGit(root, ['merge-base', '--is-ancestor', commit, 'HEAD']) === undefined;
  const base = newestOld || (wentBack ? tryGit(root, ['merge-base', commit, 'HEAD'])?.trim() : undefined);
  return base ? knownIn(withUsableConfig(openRevision(root, base))) : [];
}

function faultsIn(workspace: Workspace): RuleReport[] {
  return verdictOf(openProject(workspace)).reports.filter(({ severity }) => severity !== 'hint');
}

function knownIn(workspace: Workspace): KnownFinding[] {
  return faultsIn(workspace).map((report) => toKnown(workspace, report));
}

function wordsFor(reports: readonly RuleReport[]): string {
  const lines = reports
    .slice(0, MOST_TOLD)
    .map(({ file, line, message, help }) => printableLine(maskSecrets(`- ${file}:${line}: ${message}. Fix: ${help}`)));
  return [
    `agentbrief: changes in this session left ${counted(reports.length, 'fault')} in the repository's instructions for coding agents.`,
    ...lines,
    ...(reports.length > MOST_TOLD ? ['- "agentbrief check" lists the others.'] : []),
    'Correct the instructions now, or tell the user why not.',
  ].join('\n');
}

function sessionOf({ payload }: HookCall): string {
  return String(payload.conversation_id ?? payload.session_id ?? payload.sessionId ?? '');
}

function pathOf(call: HookCall): string {
  return recordPathOf(call.root, call.user, sessionOf(call));
}
