import type { AgentId } from '../../src/agents/ids.js';
import type { Trace } from '../../src/agents/model.js';
import { listingsOf, trace } from '../../src/agents/trace.js';
import { wholeTextOf } from '../../src/features/verify/listings.js';
import { judgePhases, type Phase, phasesOf, stepsOf, textOfPhase } from '../../src/features/verify/phases.js';
import { recordSession } from '../../src/features/verify/session.js';
import { removeFolder } from '../../src/features/verify/temporary.js';
import { wireOf } from '../../src/features/verify/wires.js';
import { openMachine } from '../../src/workspace/open.js';
import { realFolder } from '../../src/workspace/real-folder.js';
import { type Case, listedIn, markersIn, materialize } from '../support/cases.js';
import { temporaryFolder } from '../support/tree.js';
import { programOf, sharedEnvironment } from './support.js';

const CASE_KEYS = { start: 'start', onTouch: 'afterTouch', afterCompact: 'afterCompact' };
// How Claude Code and opencode show the file that was read, which is no instruction.
const NUMBERED_LINE = /^\d+(?:\t|: ).*/gm;

/**
 * Runs the real agent on a case, in place. `observed` holds the markers that it sent, as a case stores them, and
 * `disagreements` says where the model predicts otherwise: by markers, which show the order, or by whole texts.
 */
export async function observe(testCase: Case) {
  const agent = testCase.agent as AgentId;
  const wire = wireOf(agent);
  const { root, home, cwd, env } = materialize(testCase);
  const scratch = temporaryFolder();
  try {
    const startFolder = realFolder(cwd);
    const reads = (testCase.touch ?? []).map((file) => `${root}/${file}`);
    const workspace = openMachine(startFolder, { home, env: { HOME: home, ...env } });
    const predicted = trace(agent, { workspace, startFolder }, reads);
    const candidates = Object.keys(testCase.files)
      .map((name) => ({ path: `${root}/${name}`, file: workspace.read(`${root}/${name}`) }))
      .filter(({ file }) => markersIn(file?.utf8 ?? '').length > 0);

    const phases = phasesOf(wire, reads, testCase.compact ?? false);
    const session = { program: [programOf(agent)], cwd, home, scratch, steps: stepsOf(phases, reads) };
    const options = { ...session, env: { ...sharedEnvironment(), ...env }, timeoutMs: 300_000 };
    const { turns, isComplete, stderr } = await recordSession(wire, options);
    if (!isComplete) return { disagreements: predicted.halt && turns.length === 0 ? [] : [`it stopped: ${stderr}`] };

    const sentIn = (phase: Phase) => markersIn(textOfPhase(phase, phases, { wire, turns }).replace(NUMBERED_LINE, ''));
    const [listed, expected] = [wholeTextOf(turns[0]), listingsOf(predicted).join()].map(listedIn);
    const only = (some: string[], others: string[]) => some.filter((marker) => !others.includes(marker));
    const disagreements = [
      ...(predicted.halt ? [`it started, although ${predicted.halt.message}`] : []),
      ...only(listed, expected).map((marker) => `listed ${marker}, which was not predicted`),
      ...only(expected, listed).map((marker) => `did not list ${marker}`),
      ...phases.flatMap((phase) => markerDisagreement(phase, sentIn(phase), predicted, testCase)),
      ...judgePhases(phases, { wire, turns, predicted, candidates })
        .filter(({ agrees }) => !agrees)
        .map(({ phase, path, status, line }) => `${phase}: ${path.replace(root, '')} ${status} ${line ?? ''}`),
    ];
    const sent = Object.fromEntries(phases.map((phase) => [CASE_KEYS[phase], sentIn(phase)]));
    return { observed: { ...sent, ...(listed.length > 0 && { listed }) }, disagreements };
  } finally {
    for (const folder of [root, scratch]) removeFolder(folder);
  }
}

function markerDisagreement(phase: Phase, sent: string[], trace: Trace, { unordered }: Case) {
  const expected = trace[phase].flatMap(({ text }) => markersIn(text));
  // Nested files return from a compaction in the order of their times on the disk, so only the start files that follow
  // them are compared here. The comparison of texts covers the rest.
  const isOpen = phase === 'afterCompact' && trace.afterCompact.length > trace.start.length;
  const certain = isOpen ? trace.start.flatMap(({ text }) => markersIn(text)) : expected;
  const compared = isOpen ? sent.slice(sent.length - certain.length) : sent;
  const spell = (markers: string[]) => (unordered ? markers.toSorted() : markers).join(' ');
  return spell(compared) === spell(certain) ? [] : [`${phase}: sent [${spell(sent)}], predicted [${spell(expected)}]`];
}
