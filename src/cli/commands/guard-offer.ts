// What the guard commands that change files have in common.

import type { AgentId } from '../../agents/ids.js';
import { guardedByDefault, hookFormatsOf } from '../../agents/installed-hooks.js';
import { configOf } from '../../config/load.js';
import { pickTeam } from '../../config/team.js';
import type { Draft } from '../../edit/draft.js';
import { coveragesOf } from '../../features/guard/coverage.js';
import { installHooks, storeIn } from '../../features/guard/plan.js';
import { coverageLines, LIMITS } from '../../features/guard/report.js';
import { likelyStartFolders } from '../../features/guard/start-folders.js';
import { AgentbriefError } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import { canHoldLinks } from '../../workspace/git.js';
import { openMachine } from '../../workspace/open.js';
import type { Workspace } from '../../workspace/workspace.js';
import { hookScript } from '../hook-scripts.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { type Offer, offerPlan } from '../offer-plan.js';

/** With more likely start folders than this, the user picks among them. */
const MAX_FOLDERS_UNASKED = 50;

export interface HookRequest {
  /** Those that get the hook at the root. */
  agents?: readonly AgentId[] | undefined;
  /** In place of the likely start folders. */
  folders?: readonly string[] | undefined;
  allFolders?: boolean | undefined;
  links?: boolean | undefined;
  personal?: boolean | undefined;
}

/** A guard must hold whichever agent a teammate brings, so it is for all unless someone names the team. */
export function guardedAgents({ agents }: Invocation, workspace: Workspace): readonly AgentId[] {
  const named = agents ?? configOf(workspace).agents;
  return named?.length ? named : guardedByDefault(pickTeam(workspace).agents);
}

/** Adds the hooks to a draft that has the guards, and offers it with where they would hold. */
export async function offerHooks(
  invocation: Invocation,
  draft: Draft,
  offer: Offer,
  request: HookRequest = {},
): Promise<ExitCode> {
  const { base } = draft;
  const { agents = guardedAgents(invocation, base), folders: named = [], links = true, personal } = request;
  if (hookFormatsOf(agents).length === 0) throw new AgentbriefError(`agentbrief has no hooks for ${agents.join(', ')}`);
  const folderAgents =
    named.length > 0 ? agents : pickTeam(base, invocation.agents).agents.filter((it) => agents.includes(it));
  const { folders, notes } =
    named.length > 0 ? { folders: named, notes: [] } : await pickFolders(invocation, draft, folderAgents, request);
  const usesLinks = links && canHoldLinks(base.root);
  installHooks(draft, {
    agents,
    script: hookScript(),
    folders,
    folderAgents,
    isPersonal: personal,
    usesLinks,
    copiesLinks: !links,
  });
  const store = storeIn(draft);
  const machine = openMachine(base.root, invocation.user).withEdits(draft.edits);
  const coverage = coveragesOf(machine, store, agents, machine.relative(invocation.cwd), hookScript());
  return offerPlan(invocation, draft, {
    ...offer,
    notes: [...coverageLines(coverage, invocation.paint), '', ...notes, LIMITS],
    json: { guards: store.guards, coverage, ...offer.json },
  });
}

async function pickFolders(
  invocation: Invocation,
  draft: Draft,
  agents: readonly AgentId[],
  { allFolders }: HookRequest,
): Promise<{ folders: readonly string[]; notes: string[] }> {
  const { guards, hooks } = storeIn(draft);
  const isNeeded = hookFormatsOf(agents).some(({ reachesSubfolders }) => !reachesSubfolders);
  const likely = isNeeded ? likelyStartFolders(draft.base, guards) : [];
  const served = new Set(hooks.map(({ folder }) => folder));
  const open = likely.filter((folder) => !served.has(folder));
  if (allFolders || likely.length <= MAX_FOLDERS_UNASKED || open.length === 0) return { folders: likely, notes: [] };
  const question = `${open.length} folders could use their own hooks. In which do people start an agent?`;
  const kept = likely.filter((folder) => served.has(folder));
  if (!invocation.isInteractive || invocation.format === 'json') {
    return {
      folders: kept,
      notes: [question, 'Name them with "agentbrief guard install FOLDER...", or give it --all-folders.', ''],
    };
  }
  const options = open.map((value) => ({ value, label: printableLine(value) }));
  const picked = await (await import('@clack/prompts')).multiselect({
    message: question,
    options,
    required: false,
    maxItems: 15,
  });
  return { folders: [...kept, ...(Array.isArray(picked) ? picked : [])], notes: [] };
}
