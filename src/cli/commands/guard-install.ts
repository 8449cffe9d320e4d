import { inAgentOrder } from '../../agents/ids.js';
import { pickTeam } from '../../config/team.js';
import { storeIn } from '../../features/guard/plan.js';
import { AgentbriefError } from '../../text/errors.js';
import { isInside } from '../../workspace/paths.js';
import { realFolder } from '../../workspace/real-folder.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openDraft } from '../offer-plan.js';
import { guardedAgents, offerHooks } from './guard-offer.js';

interface Flags {
  allFolders?: boolean;
  links?: boolean;
  personal?: boolean;
  write?: boolean;
}

export function run(invocation: Invocation, [typed]: [string[]], flags: Flags): Promise<ExitCode> {
  const draft = openDraft(invocation);
  const store = storeIn(draft);
  if (store.guards.length === 0)
    throw new AgentbriefError('there are no guards to install; run "agentbrief guard add" first');
  const folders = typed.map((name) => {
    const folder = realFolder(invocation.pathOf(name));
    if (!isInside(folder, draft.base.root))
      throw new AgentbriefError(`${name} lies outside the repository; name a folder in it`);
    return draft.base.relative(folder);
  });
  // Those that have the hook, and those of the team that have come since.
  const team = pickTeam(draft.base).agents;
  const installed = inAgentOrder([...store.hooks.map(({ agent }) => agent), ...team]);
  const agents = invocation.agents ?? (store.hooks.length > 0 ? installed : guardedAgents(invocation, draft.base));
  const offer = { title: 'guard install', write: flags.write, nothingToDo: 'The hooks are up to date.' };
  return offerHooks(invocation, draft, offer, { ...flags, agents, folders });
}
