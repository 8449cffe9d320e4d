import type { Answer } from '../../agents/hook-format.js';
import { HOOK_FORMATS } from '../../agents/hook-formats.js';
import type { AgentId } from '../../agents/ids.js';
import { isFields } from '../../document/data.js';
import { unique } from '../../text/collections.js';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import { markedFolderOf } from '../../workspace/git-root.js';
import { nameOf } from '../../workspace/paths.js';
import type { User, Workspace } from '../../workspace/workspace.js';
import { effectsOf, toCall } from './call.js';
import { openDisk, realPathOf } from './disk.js';
import type { Effects } from './effects.js';
import { type Git, refusalOf } from './judge.js';
import { readStore, STORE_FILE, type Store } from './store.js';

export interface Surroundings {
  /** The repository whose hook this is. */
  root: string;
  cwd: string;
  user: User;
  git: Git;
}

/** Judges one tool call, given as the JSON that `agent` sends. It never throws: a failure passes with a warning. */
export function answerTo(agent: AgentId, json: string, { root, cwd, user, git }: Surroundings): Answer {
  // Cursor also runs Claude Code's hooks, and needs its own kind of answer from them.
  const format = HOOK_FORMATS[/[{,]\s*"cursor_version"\s*:/.test(json) ? 'cursor' : agent];
  try {
    const payload: unknown = JSON.parse(json);
    if (!isFields(payload)) throw new AgentbriefError('the agent sent no JSON object');
    const call = toCall(payload, cwd);
    const disk = openDisk(root, user);
    // An agent may have moved on into a work tree of its own, inside the repository or beside it.
    const workTree = markedFolderOf(disk, realPathOf(disk, call.cwd), [STORE_FILE]) ?? root;
    // On Windows only a tool named Bash is one, and Codex gives that name to PowerShell too.
    const usesPowerShell = process.platform === 'win32' && (call.tool !== 'bash' || agent === 'codex');
    const effects = effectsOf(call, disk, usesPowerShell);
    for (const at of unique([root, workTree])) {
      const reason = judge(at === root ? disk : openDisk(at, user), effects, git);
      if (reason) return format.refuse(reason);
    }
    return format.pass();
  } catch (error) {
    return format.pass(`agentbrief: the guards could not judge this call: ${printableLine(causeOf(error))}`);
  }
}

function judge(disk: Workspace, effects: Effects, git: Git): string | undefined {
  if (effects.changes.length + effects.runs.length === 0) return undefined;
  let store: Store;
  try {
    store = storeOf(disk);
  } catch (error) {
    // Nothing says what is guarded now, so all waits but the work on that file.
    const names = [...effects.changes.map(({ path }) => path), ...effects.runs.flatMap(({ words }) => words)];
    const isFixing = names.some((name) => nameOf(name) === nameOf(STORE_FILE));
    return isFixing ? undefined : `Refused, because agentbrief ${printableLine(causeOf(error))}.`;
  }
  return refusalOf(disk, store, effects, git);
}

function storeOf(disk: Workspace): Store {
  if (disk.exists(disk.absolute(STORE_FILE))) return readStore(disk);
  throw new AgentbriefError(`cannot find ${STORE_FILE}; restore it from git`);
}
