import type { AgentId } from '../../../agents/ids.js';
import { AGENTS } from '../../../agents/registry.js';
import { AgentbriefError } from '../../../text/errors.js';
import { isInside } from '../../../workspace/paths.js';
import { passphrasesIn } from './passphrase.js';
import { readRecords } from './record.js';

export interface AnswerVerdict {
  agent: AgentId;
  status: 'agrees' | 'differs';
  modelledVersion: string;
  files: {
    path: string;
    /** An `absent` file neither arrived nor was predicted to. */
    status: 'arrived' | 'missing' | 'unexpected' | 'absent';
    agrees: boolean;
    /** The agent's documentation leaves it open. */
    isUncertain?: boolean | undefined;
  }[];
}

export interface JudgedAnswer {
  agents: AnswerVerdict[];
  /** Holds the copy and its record. */
  temporaryFolder: string;
}

/**
 * Compares the passphrases in an agent's reply with the prediction. They tell which canary it is about; a reply
 * without any is about the newest one of the repository at `root`, which may be the copy itself.
 */
export function judgeAnswer(reply: string, root: string, requested?: readonly AgentId[]): JudgedAnswer {
  const given = passphrasesIn(reply);
  const records = readRecords();
  const record =
    records.find(({ files }) => files.some(({ passphrase }) => given.has(passphrase))) ??
    records.find((candidate) => candidate.root === root || isInside(root, candidate.folder));
  if (!record)
    throw new AgentbriefError('there is no canary for this reply; make one with "agentbrief verify --canary"');

  const agents = (requested ?? record.agents).map((agent): AnswerVerdict => {
    const files = record.files.map(({ path, passphrase, predictedFor, uncertainFor }): AnswerVerdict['files'][0] => {
      const [hasArrived, isPredicted] = [given.has(passphrase), predictedFor.includes(agent)];
      const status = isPredicted ? (hasArrived ? 'arrived' : 'missing') : hasArrived ? 'unexpected' : 'absent';
      return {
        path,
        status,
        agrees: hasArrived === isPredicted,
        isUncertain: uncertainFor.includes(agent) || undefined,
      };
    });
    const status = files.every(({ agrees }) => agrees) ? 'agrees' : 'differs';
    return { agent, status, modelledVersion: AGENTS[agent].version, files };
  });
  return { agents, temporaryFolder: record.folder };
}
