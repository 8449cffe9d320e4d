import { pickTeam } from '../../config/team.js';
import type { Draft } from '../../edit/draft.js';
import { bridgeNotes } from '../../features/bridge/report.js';
import { sharingNotes, sharingSummary } from '../../features/bridge/report-sharing.js';
import {
  planSetupRemoval,
  planTeamSetup,
  type SetupRequest,
  setupNotes,
  setupSummary,
} from '../../features/setup/plan.js';
import { AgentbriefError } from '../../text/errors.js';
import { printableLine } from '../../text/printable.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { offerPlan, openDraft } from '../offer-plan.js';

interface Flags {
  write?: boolean;
  mcp?: boolean;
  ci?: string;
  url?: string;
  questions: boolean;
  remove?: boolean;
}

export async function run(invocation: Invocation, _args: [], flags: Flags): Promise<ExitCode> {
  const { write, url } = flags;
  if (url !== undefined && flags.ci === undefined)
    throw new AgentbriefError('--url is for the workflow; add --ci github');
  const draft = openDraft(invocation);
  if (flags.remove) return remove(invocation, draft, write);
  const team = pickTeam(draft.base, invocation.agents);
  const given: SetupRequest = { agents: team.agents, mcp: flags.mcp ?? false, ci: flags.ci !== undefined, url };
  const isAsked = invocation.isInteractive && flags.questions && !write;
  const request = isAsked ? await (await import('./setup-questions.js')).ask(draft, given, team) : given;
  if (!request) {
    invocation.tell('Nothing was written.');
    return 0;
  }
  if (request.agents.length === 0) {
    throw new AgentbriefError('no file shows which agents the team uses; name them with --agent');
  }
  const setup = planTeamSetup(draft, request);
  const { bridging, ...json } = setup;
  return offerPlan(invocation, draft, {
    title: 'setup',
    write,
    team: pickTeam(draft.workspace),
    summary: [...sharingSummary(bridging), ...setupSummary(setup)],
    notes: [
      ...bridgeNotes(bridging, invocation.paint),
      ...sharingNotes(draft.workspace, bridging, invocation.paint),
      ...(draft.edits.length > 0 ? setupNotes(setup) : []),
    ],
    nothingToDo: 'The team is set up already.',
    json,
  });
}

function remove(invocation: Invocation, draft: Draft, write: boolean | undefined): Promise<ExitCode> {
  const kept = planSetupRemoval(draft, invocation.agents);
  return offerPlan(invocation, draft, {
    title: 'setup --remove',
    write,
    notes: kept.map((path) => `Somebody changed what setup wrote in ${printableLine(path)}, so it stays.`),
    nothingToDo: 'There is nothing to take out.',
    json: { kept },
  });
}
