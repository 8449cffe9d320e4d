// The words for a mismatch, which `check` and `bridge` share.
import { hookAdvice } from '../../../agents/hook-delivery/installed.js';
import { type AgentId, inAgentOrder } from '../../../agents/ids.js';
import { AGENTS } from '../../../agents/registry.js';
import { maskWordsFrom } from '../../../text/secrets.js';
import { counted, listed } from '../../../text/words.js';
import type { Workspace } from '../../../workspace/workspace.js';
import type { Mismatch } from './mismatch.js';
import { newerOf } from './newer.js';
import { statementsOnlyIn } from './wording.js';

export interface Description {
  /** "This" is the mismatch's own file. */
  message: string;
  help: string;
  /** A line of that file to point at. */
  quote?: string | undefined;
}

export const RUN_BRIDGE = 'run: agentbrief bridge';
const ONLY = 'an "agentbrief-only" comment';
const QUOTE_LENGTH = 50;

/** "Codex gets", or "Codex and Kiro get". */
export function agentsThat(agents: readonly AgentId[], one: string, many: string): string {
  return `${listed(inAgentOrder(agents).map((agent) => AGENTS[agent].name))} ${agents.length === 1 ? one : many}`;
}

export function describeMismatch(workspace: Workspace, mismatch: Mismatch): Description | undefined {
  const { agents, subject, repair } = mismatch;
  switch (mismatch.kind) {
    case 'stale': {
      const { edited, copies } = mismatch;
      const message =
        edited.length > 0
          ? `${listed(edited, 2)}, a copy of this ${subject}, was edited, and is newer`
          : `this ${subject} is newer than its ${copies.length > 1 ? 'copies' : 'copy'} ${listed(copies, 3)}`;
      return { message, help: RUN_BRIDGE };
    }
    case 'orphan': {
      const cause = mismatch.isSourceGone ? 'is gone' : 'is now meant for other agents';
      const message = `this is ${repair ? 'a' : 'an edited'} copy of ${mismatch.source}, which ${cause}`;
      return { message, help: repair ? RUN_BRIDGE : 'delete it, or keep it by taking out its "copy of" line' };
    }
    case 'conflict': {
      const { summary, quote } = differences(workspace, mismatch.path, mismatch.other);
      const message = `this copy and its source ${mismatch.other} were both edited, and conflict${summary}`;
      return {
        message,
        help: 'give both the same text and patterns there, or delete this copy to drop its edit',
        quote,
      };
    }
    case 'drifted': {
      const { path, other, move } = mismatch;
      const { summary, quote } = differences(workspace, path, other);
      const newer = newerOf(workspace, path, other);
      const age = newer === undefined ? '' : `, and ${newer === path ? 'is newer' : 'is older'}`;
      const byHand = subject === 'file' ? `keep the shared text in ${other} alone` : 'make the two equal';
      const help = `${move ? `${RUN_BRIDGE} --move` : byHand}; if they are meant to differ, add ${ONLY}`;
      return { message: `this ${subject} has drifted from its copy ${other}${age}${summary}`, help, quote };
    }
    case 'namesake':
      return {
        message: `this ${subject} and ${mismatch.other} have one name, but tell their agents different things`,
        help: `merge them, or rename one so that both can be shared; if they are meant to differ, add ${ONLY}`,
      };
    case 'rescoped':
      return {
        message: `this rule has the text of ${mismatch.other}, but ${describeScopes(mismatch)}`,
        help: 'give both the same patterns',
      };
    case 'import':
      return {
        message: `${agentsThat(agents, 'does', 'do')} not expand this import, and ${agents.length > 1 ? 'miss' : 'misses'} the text of ${mismatch.other}`,
        help: repair
          ? RUN_BRIDGE
          : `move that text here, or say in words when to read the file${hookAdvice(workspace, agents)}`,
      };
    default:
      return undefined;
  }
}

export function describeScopes({ extra, missed }: { extra: string[]; missed: string[] }): string {
  const files = (paths: string[]): string => `${counted(paths.length, 'file')}, such as ${paths[0]}`;
  const clauses = [
    extra.length > 0 && `also applies to ${files(extra)}`,
    missed.length > 0 && `misses ${files(missed)}`,
  ];
  return clauses.filter(Boolean).join(', and ');
}

function differences(
  workspace: Workspace,
  path: string,
  otherPath: string,
): { summary: string; quote: string | undefined } {
  const [file, other] = [path, otherPath].map((at) => workspace.read(workspace.absolute(at)));
  if (!file || !other) return { summary: '', quote: undefined };
  const [here, there] = [statementsOnlyIn(file, other), statementsOnlyIn(other, file)];
  const [ours = [], theirs = []] = [here, there].map(([first = ''], i) =>
    maskWordsFrom((i === 0 ? file : other).decoded, first)
      .replace(/^[-*+] /, '')
      .split(' '),
  );
  // Two versions of one line are quoted from where they part.
  const skipped = Math.max(0, ours.findIndex((word, i) => word !== theirs[i]) - 3);
  const clauseOn = (words: string[], { length }: string[], place: string): string[] => {
    const characters = [...(skipped > 0 ? '…' : ''), ...words.slice(skipped).join(' ')];
    const start = characters.slice(0, QUOTE_LENGTH).join('') + (characters.length > QUOTE_LENGTH ? '…' : '');
    return length === 0
      ? []
      : [`only ${place} "${start}"${length > 1 ? ` and ${counted(length - 1, 'more line')}` : ''}`];
  };
  const clauses = [...clauseOn(ours, here, 'here'), ...clauseOn(theirs, there, 'there')];
  return { summary: clauses.length > 0 ? `: ${clauses.join('; ')}` : '', quote: here[0] };
}
