import { type CatalogEntry, catalogOf, isSample } from '../agents/catalog.js';
import { AGENT_IDS, AGENTS_MD_OWNER, type AgentId, inAgentOrder } from '../agents/ids.js';
import { holdsOnlyOurHooks } from '../agents/installed-hooks.js';
import { AGENTS } from '../agents/registry.js';
import { unique } from '../text/collections.js';
import type { Workspace } from '../workspace/workspace.js';
import { configOf, isIgnoredBy } from './load.js';

const PAPERS =
  /(?:^|\/)(?:\w*specs?|specifications?|docs?|documentation|plans?|proposals?|rfcs?|research|archived?|notes)(?:\/|$)/i;

/** The agents that a command speaks about, and where that choice comes from. */
export interface Team {
  agents: AgentId[];
  pickedBy: 'request' | 'config' | 'files';
}

/** With no request, no config and no agent files, the team is empty. */
export function pickTeam(workspace: Workspace, requested?: readonly AgentId[]): Team {
  const config = configOf(workspace);
  if (requested?.length) return { agents: unique(requested), pickedBy: 'request' };
  if (config.agents?.length) return { agents: unique(config.agents), pickedBy: 'config' };
  const all = catalogOf(workspace).filter((entry) => !isIgnoredBy(config, entry.path) && !isOurs(workspace, entry));
  const entries = all.some(({ role }) => !role) ? all.filter(({ role }) => !role) : all;
  const telling = entries.some(isTelling) ? entries.filter(isTelling) : entries;
  const present = new Set(telling.map(({ owner }) => owner));
  const owners = AGENT_IDS.filter((id) => {
    const { sharedWith } = AGENTS[id].files;
    return present.has(id) || (sharedWith !== undefined && present.has(sharedWith));
  });
  // Shared skills are nobody's own, so alone they bring in the agent that takes them as they are.
  return {
    agents: inAgentOrder(owners.length === 0 && telling.length > 0 ? [AGENTS_MD_OWNER] : owners),
    pickedBy: 'files',
  };
}

/** A file with an agent's name among specs or pages is as often about that agent as for it. */
function isTelling({ path, kind, folder, owner }: CatalogEntry): boolean {
  return !isSample(path) && !(kind === 'instructions' && owner !== AGENTS_MD_OWNER && PAPERS.test(folder));
}

/** Guards are installed for every agent, in use or not, so their files say nothing about the team. */
function isOurs(workspace: Workspace, { kind, path }: CatalogEntry): boolean {
  const text = kind === 'settings' ? workspace.read(workspace.absolute(path))?.decoded.text : undefined;
  return text !== undefined && holdsOnlyOurHooks(text);
}
