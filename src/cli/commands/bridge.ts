import { pickTeam } from '../../config/team.js';
import { addDelivery, removeDelivery } from '../../features/bridge/delivery/plan.js';
import { deliveryNotes, hookGainsOf } from '../../features/bridge/delivery/report.js';
import { planBridge } from '../../features/bridge/plan.js';
import { bridgeJson, bridgeNotes, bridgeSummary, nothingToBridge } from '../../features/bridge/report.js';
import { sharingJson, sharingNotes, sharingSummary } from '../../features/bridge/report-sharing.js';
import { toStrategy } from '../../features/bridge/strategies.js';
import { AgentbriefError } from '../../text/errors.js';
import { openMachine } from '../../workspace/open.js';
import { hookScripts } from '../hook-scripts.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { offerPlan, openDraft } from '../offer-plan.js';

interface Flags {
  write?: boolean;
  strategy?: string;
  /** False after --no-links. */
  links: boolean;
  move?: boolean;
  /** False after --no-hooks. */
  hooks?: boolean;
  explain?: boolean;
  /** False after --no-user. */
  user: boolean;
}

export function run(invocation: Invocation, _args: [], flags: Flags): Promise<ExitCode> {
  const { cwd, paint } = invocation;
  const strategy = toStrategy(flags.strategy ?? 'auto');
  if (strategy === 'symlink' && !flags.links) {
    throw new AgentbriefError('--strategy symlink and --no-links contradict each other; give one');
  }
  const draft = openDraft(invocation);
  const team = pickTeam(draft.base, invocation.agents);
  if (flags.hooks) addDelivery(draft, team.agents, hookScripts());
  if (flags.hooks === false) removeDelivery(draft);
  const bridging = planBridge(draft, team.agents, {
    strategy,
    links: flags.links ? undefined : false,
    move: flags.move,
    isTeamInferred: team.pickedBy === 'files',
    explain: flags.explain,
    machine: flags.user ? { workspace: openMachine(cwd, invocation.user), cwd } : undefined,
  });
  const hooks = hookGainsOf(draft.workspace, bridging.team);
  return offerPlan(invocation, draft, {
    title: 'bridge',
    write: flags.write,
    team: { ...team, agents: bridging.team },
    summary: [...bridgeSummary(bridging, paint, flags.explain), ...sharingSummary(bridging)],
    notes: [
      ...bridgeNotes(bridging, paint),
      ...sharingNotes(draft.workspace, bridging, paint),
      ...deliveryNotes(hooks, flags.hooks),
    ],
    nothingToDo: nothingToBridge(bridging),
    json: { ...bridgeJson(bridging), ...sharingJson(draft.workspace, bridging), hooks },
  });
}
