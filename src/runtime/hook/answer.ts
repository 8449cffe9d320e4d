import { type Answer, HOOK_TIMEOUT_SECONDS, type HookFormat } from '../../agents/hook-format.js';
import type { AgentId } from '../../agents/ids.js';
import { hookFormatOf, hookFormatsOf } from '../../agents/installed-hooks.js';
import { isFields } from '../../document/data.js';
import { unique } from '../../text/collections.js';
import { AgentbriefError, causeOf } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import { markedFolderOf } from '../../workspace/git-root.js';
import { nameOf } from '../../workspace/paths.js';
import type { User, Workspace } from '../../workspace/workspace.js';
import { effectsOf, toCall } from './call.js';
import { openDisk, realPathOf } from './disk.js';
import type { Effects, Git } from './effects.js';
import { refusalOf } from './judge.js';
import { readStore, STORE_FILE, type Store } from './store.js';

export interface Surroundings {
  /** The repository whose hook this is. */
  root: string;
  cwd: string;
  user: User;
  git: Git;
  timeLimitMs?: number;
}

/** Judges one tool call, given as the JSON that `agent` sends. One that it cannot judge passes with a warning, unless it names something guarded. */
export function answerTo(agent: AgentId, json: string, surroundings: Surroundings): Answer {
  // An agent lets the call through, in silence, once its own time for the hook is up.
  const { root, cwd, user, git, timeLimitMs = HOOK_TIMEOUT_SECONDS * 500 } = surroundings;
  const own = hookFormatOf(agent);
  const isSentBy = ({ asGuest }: HookFormat): boolean =>
    Boolean(asGuest && new RegExp(`[{,]\\s*"${asGuest.field}"`).test(json));
  const format = (own.hasGuests && hookFormatsOf().find(isSentBy)) || own;
  const passWith = (cause: string): Answer =>
    format.pass(`agentbrief: the guards could not judge this call: ${printableLine(cause)}`);
  const deadline = Date.now() + timeLimitMs;
  const disk = openDisk(root, user, deadline);
  const decide = (): Answer => {
    const payload: unknown = JSON.parse(json);
    if (!isFields(payload)) throw new AgentbriefError('the agent sent no JSON object');
    const call = toCall(format, payload, cwd);
    // An agent may have moved on into a work tree of its own, inside the repository or beside it.
    const workTree = markedFolderOf(disk, realPathOf(disk, call.cwd), [STORE_FILE]) ?? root;
    const effects = effectsOf(call, disk, git);
    for (const at of unique([root, workTree])) {
      const reason = judge(at === root ? disk : openDisk(at, user, deadline), effects, git);
      if (reason) return format.refuse(reason);
    }
    // The shell reports a syntax error itself, and some tools have calls without a command.
    const cause = effects.unread.find(({ isNotable }) => isNotable)?.cause;
    return cause ? passWith(cause) : format.pass();
  };
  try {
    return decide();
  } catch (error) {
    const cause = causeOf(error);
    const reason = judge(openDisk(root, user), { changes: [], runs: [], unread: [{ text: json, cause }] }, git);
    return reason ? format.refuse(reason) : passWith(cause);
  }
}

function judge(disk: Workspace, effects: Effects, git: Git): string | undefined {
  if (effects.changes.length + effects.runs.length + effects.unread.length === 0) return undefined;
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
