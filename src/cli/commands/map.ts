import { describeTeam } from '../../config/team-report.js';
import { teamToShow } from '../../features/context/launch.js';
import { costMapOf } from '../../features/map/costs.js';
import { mapText } from '../../features/map/report.js';
import { MapSurvey } from '../../features/map/survey.js';
import { AgentbriefError } from '../../text/errors.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openQuickly } from '../open-quickly.js';

interface Flags {
  all?: boolean;
  html?: string;
  force?: boolean;
}

export async function run(invocation: Invocation, _args: [], flags: Flags): Promise<ExitCode> {
  const { all = false, html, force = false } = flags;
  const { cwd, agents, paint } = invocation;
  if (force && html === undefined) throw new AgentbriefError('--force lets --html replace a file; give both');
  const workspace = await openQuickly(cwd);
  const team = teamToShow(workspace, agents);
  const survey = new MapSurvey(workspace, team.agents);
  if (html !== undefined) (await import('./map-page.js')).writePage(invocation, survey, html, force);
  else if (invocation.format === 'json') invocation.printJson(costMapOf(survey));
  else invocation.print(mapText(costMapOf(survey), all, paint));
  if (invocation.format === 'text') invocation.print(paint.dim(describeTeam(team)));
  return 0;
}
