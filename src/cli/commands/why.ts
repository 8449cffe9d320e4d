import { describeTeam } from '../../config/team-report.js';
import { whyText } from '../../features/why/report.js';
import { explainWhy } from '../../features/why/why.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { type LaunchFlags, launchOf } from '../launch.js';

export function run(invocation: Invocation, [words]: [string[]], flags: LaunchFlags): ExitCode {
  const { launch, team } = launchOf(invocation, flags);
  const result = explainWhy(launch, team.agents, words.join(' '), invocation.pathOf);
  if (invocation.format === 'json') invocation.printJson(result);
  else invocation.print(`${whyText(result, invocation.paint)}\n${invocation.paint.dim(describeTeam(team))}`);
  return 0;
}
