import { inAgentOrder } from '../../agents/ids.js';
import { installHooks, storeIn } from '../../features/guard/plan.js';
import { AgentbriefError } from '../../text/errors.js';
import { isInside } from '../../workspace/paths.js';
import { realFolder } from '../../workspace/real-folder.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openDraft } from '../offer-plan.js';
import { offerHooks, setupFor } from './guard-offer.js';

interface Flags {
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
  const installed = inAgentOrder(store.hooks.map(({ agent }) => agent));
  const everyone = setupFor(invocation);
  const agents = invocation.agents ?? (installed.length > 0 ? installed : everyone.agents);
  const setup = { ...everyone, agents, folders, isPersonal: flags.personal };
  installHooks(draft, store, setup);
  return offerHooks(invocation, draft, setup, {
    title: 'guard install',
    write: flags.write,
    nothingToDo: 'The hooks are up to date.',
  });
}
