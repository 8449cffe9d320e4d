import { pickTeam } from '../../config/team.js';
import { planBridge } from '../../features/bridge/plan.js';
import { bridgeJson, bridgeNotes, bridgeSummary, nothingToBridge } from '../../features/bridge/report.js';
import { sharingJson, sharingNotes, sharingSummary } from '../../features/bridge/report-sharing.js';
import { toStrategy } from '../../features/bridge/strategies.js';
import { AgentbriefError } from '../../text/errors.js';
import { openMachine } from '../../workspace/open.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { offerPlan, openDraft } from '../offer-plan.js';

interface Flags {
  write?: boolean;
  strategy?: string;
  /** False after --no-links. */
  links: boolean;
  move?: boolean;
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
  const bridging = planBridge(draft, team.agents, {
    strategy,
    links: flags.links ? undefined : false,
    move: flags.move,
    isTeamInferred: team.pickedBy === 'files',
    explain: flags.explain,
    machine: flags.user ? { workspace: openMachine(cwd, invocation.user), cwd } : undefined,
  });
  return offerPlan(invocation, draft, {
    title: 'bridge',
    write: flags.write,
    team: { ...team, agents: bridging.team },
    summary: [...bridgeSummary(bridging, paint, flags.explain), ...sharingSummary(bridging)],
    notes: [...bridgeNotes(bridging, paint), ...sharingNotes(draft.workspace, bridging, paint)],
    nothingToDo: nothingToBridge(bridging),
    json: { ...bridgeJson(bridging), ...sharingJson(draft.workspace, bridging) },
  });
}
