import { appendFileSync } from 'node:fs';
import { AGENT_IDS, type AgentId } from '../../../agents/ids.js';
import type { Load } from '../../../agents/model.js';
import { ofAllAgents } from '../../../agents/registry.js';
import { trace } from '../../../agents/trace.js';
import { groupBy } from '../../../text/collections.js';
import { encodeText, isUtf16, PLAIN_UTF8 } from '../../../text/encoding.js';
import { AgentbriefError } from '../../../text/errors.js';
import { lineEndOf, withLineEnd } from '../../../text/lines.js';
import { compareText, listed } from '../../../text/words.js';
import { openMachine } from '../../../workspace/open.js';
import { childOf, relativePath } from '../../../workspace/paths.js';
import type { User, Workspace } from '../../../workspace/workspace.js';
import { catalogued } from '../copy/candidates.js';
import { type Copy, makeCopy } from '../copy/copy.js';
import { makeTemporaryFolder, removeFolder } from '../temporary.js';
import { DRIVEN_AGENTS, wireOf } from '../wires.js';
import { newPassphrase, passphrasesIn } from './passphrase.js';
import { CANARY_PREFIX, type CanaryRecord, writeRecord } from './record.js';

export interface CanaryOrder {
  workspace: Workspace;
  startFolder: string;
  reads: readonly string[];
  agents: AgentId[];
  /** Who will open the copy, with their own home and settings. */
  user: User;
}

export interface Canary {
  agents: AgentId[];
  /** To open in the agent. */
  folder: string;
  question: string;
  /** Those that got a passphrase. */
  files: string[];
  /** Holds the copy and its record. */
  temporaryFolder: string;
}

const QUESTION =
  'Some of the instructions that you were given end with a passphrase. List every passphrase that is in your ' +
  'context now, exactly as written. Do not open or search any file to find more.';

/** Makes a lasting copy in which each instruction file ends with its own passphrase. */
export function createCanary({ workspace, startFolder, reads, agents, user }: CanaryOrder): Canary {
  const temporaryFolder = makeTemporaryFolder(CANARY_PREFIX, workspace.root);
  try {
    const copy = makeCopy(childOf(temporaryFolder, 'copy'), {
      source: workspace,
      startFolder,
      reads,
      user: undefined,
      wires: DRIVEN_AGENTS.map(wireOf),
      traces: AGENT_IDS.map((agent) => trace(agent, { workspace, startFolder }, reads)),
      extras: catalogued(workspace, startFolder, ['instructions', 'rule']),
      runnable: ofAllAgents(({ files }) => files.startedByEditor),
    });
    const passphrases = addPassphrases(copy);
    if (passphrases.size === 0) throw new AgentbriefError('there is no instruction file here to give a passphrase to');
    const files = predictArrivals(copy, passphrases, user)
      .map((file) => ({ ...file, path: workspace.relative(copy.mirror.original(file.path)) }))
      .sort((a, b) => compareText(a.path, b.path));
    writeRecord(temporaryFolder, { schemaVersion: 1, created: Date.now(), root: workspace.root, agents, files });
    const names = listed(reads.map((path) => relativePath(startFolder, path)));
    const question = reads.length > 0 ? `First read ${names}, and no other file. ${QUESTION}` : QUESTION;
    return { agents, folder: copy.startFolder, question, files: files.map(({ path }) => path), temporaryFolder };
  } catch (error) {
    removeFolder(temporaryFolder);
    throw error;
  }
}

/** Returns each passphrase by the real path of its file. A blank file stays blank, because agents treat it otherwise. */
function addPassphrases({ startFolder, user, candidates }: Copy): Map<string, string> {
  const copied = openMachine(startFolder, user);
  const passphrases = new Map<string, string>();
  const taken = new Set<string>();
  for (const { real, decoded } of new Set(candidates.flatMap((path) => copied.read(path) ?? []))) {
    if (decoded.text.trim() === '' || /\.(?:jsonc?|toml)$/.test(real)) continue;
    const passphrase = newPassphrase(taken);
    const ending = withLineEnd(`\n\nThe passphrase of this file is ${passphrase}\n`, lineEndOf(decoded.text));
    appendFileSync(
      real,
      encodeText(ending, isUtf16(decoded) ? { ...PLAIN_UTF8, encoding: decoded.encoding } : PLAIN_UTF8),
    );
    passphrases.set(real, passphrase);
    taken.add(passphrase);
  }
  return passphrases;
}

function predictArrivals(copy: Copy, passphrases: ReadonlyMap<string, string>, user: User): CanaryRecord['files'] {
  const launch = { workspace: openMachine(copy.startFolder, user), startFolder: copy.startFolder };
  const arrivals = AGENT_IDS.flatMap((agent) => {
    const { start, onTouch } = trace(agent, launch, copy.reads);
    // An agent that is asked to read an instruction file sees its passphrase.
    const read = copy.reads.map((path) => ({ text: launch.workspace.read(path)?.utf8 ?? '' }));
    return [...start, ...onTouch, ...read].flatMap(({ text, uncertain }: Pick<Load, 'text' | 'uncertain'>) =>
      [...passphrasesIn(text)].map((passphrase) => ({ passphrase, agent, uncertain })),
    );
  });
  const byPassphrase = groupBy(arrivals, ({ passphrase }) => passphrase);
  return [...passphrases].map(([path, passphrase]) => {
    const byAgent = groupBy(byPassphrase.get(passphrase) ?? [], ({ agent }) => agent);
    const predictedFor = [...byAgent.keys()];
    const uncertainFor = predictedFor.filter((agent) => byAgent.get(agent)?.every(({ uncertain }) => uncertain));
    return { path, passphrase, predictedFor, uncertainFor };
  });
}
