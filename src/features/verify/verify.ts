import { existsSync } from 'node:fs';
import { approvalOf } from '../../agents/hook-delivery/installed.js';
import type { AgentId } from '../../agents/ids.js';
import type { Launch, Trace } from '../../agents/model.js';
import { AGENTS } from '../../agents/registry.js';
import { trace } from '../../agents/trace.js';
import { eachIn, type Wire } from '../../agents/wire.js';
import { AgentbriefError } from '../../text/errors.js';
import { splitLines } from '../../text/lines.js';
import { openMachine } from '../../workspace/open.js';
import { childOf, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { User, Workspace } from '../../workspace/workspace.js';
import type { Scripts } from '../bridge/delivery/plan.js';
import type { Candidate } from './compare.js';
import { catalogued, offersNear } from './copy/candidates.js';
import { makeCopy } from './copy/copy.js';
import { lostInCopy } from './copy/fidelity.js';
import { releaseOf, systemVariables } from './installed.js';
import { addOwnHook } from './own-hook.js';
import { judgePhases, type Phase, type PhaseOutcome, phasesOf, stepsOf } from './phases.js';
import type { Program } from './process.js';
import { ownFolders, type Recording, recordSession } from './session.js';
import { makeTemporaryFolder, removeFolder } from './temporary.js';
import { wireOf } from './wires.js';

export interface Trial {
  /** It has no user when only the repository's files count. */
  workspace: Workspace;
  startFolder: string;
  reads: readonly string[];
  afterCompact: boolean;
  /** Of this process, for the PATH. */
  env: User['env'];
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  /** This release's, to stand in for the repository's where the hook of `bridge --hooks` is on. */
  scripts?: Scripts | undefined;
  /** The prediction on trial. */
  predict?: (agent: AgentId, launch: Launch, reads: readonly string[]) => Trace;
}

export interface Verdict {
  agent: AgentId;
  status: 'agrees' | 'differs' | 'failed';
  /** Null when the agent does not say. */
  installedVersion: string | null;
  modelledVersion: string;
  /** Those that were compared. */
  phases: Phase[];
  files: PhaseOutcome[];
  /** Predicted files that the copy could not hold faithfully. */
  unchecked: string[];
  /** Set where the hook of `bridge --hooks` took part. It ran without this approval. */
  hook?: string;
  /** Why it failed. */
  failure?: string;
}

/** Beyond the files on an agent's way, this many of the repository's others are held out to it. */
const MAX_DECOYS = 100;

/** Runs one agent on a throw-away copy, and compares what it sends with the prediction. */
export async function verifyAgent(agent: AgentId, program: Program, trial: Trial): Promise<Verdict> {
  const { workspace, startFolder, reads, timeoutMs, signal, predict = trace } = trial;
  const wire = wireOf(agent);
  const phases = phasesOf(wire, reads, trial.afterCompact);
  const scratch = makeTemporaryFolder('agentbrief-', workspace.root);
  try {
    refuseSettingsAbove(scratch, wire);
    const original = predict(agent, { workspace, startFolder }, reads);
    const extras = catalogued(workspace, startFolder, ['instructions', 'rule']).slice(0, MAX_DECOYS);
    const offers = offersNear(workspace, startFolder, original);
    const order = { source: workspace, startFolder, reads, user: workspace.user, extras, offers };
    const copy = makeCopy(childOf(scratch, 'copy'), { ...order, wires: [wire], traces: [original] });
    const scripts = reads.length > 0 && original.hasHook ? trial.scripts : undefined;
    if (scripts) addOwnHook(agent, copy.mirror.inCopy(workspace.root), copy.startFolder, scripts);
    // Paths, and the order of a folder's entries, differ in the copy. So the prediction is made again, for the copy.
    const copied = openMachine(copy.startFolder, copy.user);
    const predicted = predict(agent, { workspace: copied, startFolder: copy.startFolder }, copy.reads);
    const readable = (paths: readonly string[]): Candidate[] =>
      paths.flatMap((path) => {
        const file = copied.read(path);
        return file ? [{ path, file }] : [];
      });
    const held = {
      candidates: readable(copy.candidates),
      offers: readable(offers.map((path) => copy.mirror.inCopy(path))),
    };

    const env = { ...systemVariables(trial.env), ...copy.user.env };
    const place = { cwd: copy.startFolder, timeoutMs, signal };
    const release = await releaseOf(wire, program, {
      ...place,
      env: { ...ownFolders(copy.user.home, scratch), ...env },
      timeoutMs: timeoutMs / 3,
    });
    const steps = stepsOf(phases, copy.reads);
    const session = {
      ...place,
      program,
      home: copy.user.home,
      scratch,
      steps,
      env,
      release,
      runsHooks: Boolean(scripts),
    };
    const recording = await recordSession(wire, session);

    const about = {
      agent,
      installedVersion: release ?? null,
      modelledVersion: AGENTS[agent].version,
      ...(scripts && { hook: approvalOf(agent) }),
    };
    if (!recording.isComplete) {
      const failure = describeFailure(recording, timeoutMs).replaceAll(copy.mirror.base, '');
      return { ...about, status: 'failed', phases: [], files: [], unchecked: [], failure };
    }
    const turns = recording.turns.slice(0, steps.length + 1);
    const files = judgePhases(phases, { wire, turns, predicted, ...held }).map((outcome) => ({
      ...outcome,
      path: workspace.relative(copy.mirror.original(outcome.path)),
    }));
    const unchecked = lostInCopy(phases, original, predicted, copy.mirror).map((path) => workspace.relative(path));
    return { ...about, status: files.every(({ agrees }) => agrees) ? 'agrees' : 'differs', phases, files, unchecked };
  } finally {
    removeFolder(scratch);
  }
}

function refuseSettingsAbove(scratch: string, { command, readsAbove = [] }: Wire): void {
  const found = eachIn(upwardFrom(parentOf(scratch)), ...readsAbove).find(existsSync);
  if (found) throw new AgentbriefError(`${command} could run what ${found} names; set TMPDIR to a folder away from it`);
}

function describeFailure({ turns, timedOut, exitCode, stdout, stderr }: Recording, timeoutMs: number): string {
  const progress = turns.length === 0 ? 'sent no request' : 'did not finish the session';
  if (timedOut) return `${progress} in ${timeoutMs / 1000} s and was stopped; allow more with --timeout`;
  const lines = splitLines(stderr.trim() || stdout.trim()).map((line) => line.trim());
  const words = lines.find((line) => /error|invalid|fail/i.test(line) && !/^warn/i.test(line)) ?? lines.at(-1);
  return `${progress} and ${exitCode === null ? 'ended' : `exited with ${exitCode}`}${words ? `: ${words}` : ''}`;
}
