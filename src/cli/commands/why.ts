import { explainWhy } from '../../overview/why/why.js';
import { describeTeam } from '../../report/team.js';
import { whyText } from '../../report/why.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { type LaunchFlags, launchOf } from '../launch.js';

export function run(invocation: Invocation, [words]: [string[]], flags: LaunchFlags): ExitCode {
  const { launch, team } = launchOf(invocation, flags);
  const result = explainWhy(launch, team.agents, words.join(' '), invocation.pathOf);
  if (invocation.format === 'json') invocation.printJson(result);
  else invocation.print(`${whyText(result, invocation.paint)}\n${invocation.paint.dim(describeTeam(team))}`);
  return 0;
}
