// Whether the hook of `bridge --hooks` runs, judged from the files as they are.
import { fieldAt } from '../../document/data.js';
import { JSONC, parseJson } from '../../document/json.js';
import { oncePer, oncePerPair } from '../../text/collections.js';
import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { DELIVER_FLAG, HOOK_EVENTS, HOOK_SCRIPT, type HookFormat, RULES_SCRIPT } from '../hook-format.js';
import { HOOK_FORMATS } from '../hook-formats.js';
import type { AgentId } from '../ids.js';
import { hasHook } from '../installed-hooks.js';

// The one look that a repository without delivery pays for.
const hasScripts = oncePer(
  (workspace: Workspace) =>
    workspace.isFile(workspace.absolute(RULES_SCRIPT)) &&
    Boolean(workspace.read(workspace.absolute(HOOK_SCRIPT))?.bytes.includes(DELIVER_FLAG)),
  Object.is,
);

const runsFromRoot = oncePerPair(
  (workspace: Workspace, format: HookFormat) => runsFrom(workspace, format, ''),
  Object.is,
);

/** Whether there is a hook for the agent, installed or not. */
export function takesDelivery(agent: AgentId): boolean {
  return HOOK_FORMATS[agent]?.delivery !== undefined;
}

/** It takes each person's approval for given. `startFolder` is absolute. */
export function isDelivering(workspace: Workspace, agent: AgentId, startFolder: string = workspace.root): boolean {
  const format = HOOK_FORMATS[agent];
  if (!format?.delivery || !hasScripts(workspace)) return false;
  const isRoots = format.reachesSubfolders || startFolder === workspace.root;
  return isRoots ? runsFromRoot(workspace, format) : runsFrom(workspace, format, workspace.relative(startFolder));
}

/** Ends a finding's help, where the hook would serve one of these agents and is not there yet. */
export function hookAdvice(workspace: Workspace, agents: readonly AgentId[]): string {
  const wouldHelp = agents.some((agent) => takesDelivery(agent) && !isDelivering(workspace, agent));
  return wouldHelp ? '; or run: agentbrief bridge --hooks' : '';
}

/** What a person must do before the hook runs, as a clause. */
export function approvalOf(agent: AgentId): string {
  const consent = HOOK_FORMATS[agent]?.consent;
  return consent ? `each user must first ${consent}` : 'it needs no approval';
}

/** The small print on an agent that has the hook. */
export function hookNoteOf(agent: AgentId): string {
  return `agentbrief's hook adds text after a read; ${approvalOf(agent)}`;
}

/** That for each of these agents that has it from the root. */
export function hookNotesOf(workspace: Workspace, agents: readonly AgentId[]): string[] {
  return agents.flatMap((agent) => (isDelivering(workspace, agent) ? `${agent}: ${hookNoteOf(agent)}` : []));
}

function runsFrom(workspace: Workspace, format: HookFormat, folder: string): boolean {
  if (!hasHook(workspace, format, 'after-tool', { folder })) return false;
  return !format.offSwitches?.some(({ path, keys, isOff }) => {
    const text = workspace.read(workspace.absolute(childOf(folder, path)))?.decoded.text ?? '{}';
    return isOff(fieldAt(parseJson(text, JSONC).value, ...keys), HOOK_EVENTS['after-tool'].label);
  });
}
