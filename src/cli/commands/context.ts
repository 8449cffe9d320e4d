import { describeTeam } from '../../config/team-report.js';
import { toContextResult, viewSession } from '../../features/context/describe.js';
import { gridOf } from '../../features/context/grid.js';
import { fileToRead } from '../../features/context/launch.js';
import { contextTable } from '../../features/context/report-table.js';
import { contextText } from '../../features/context/report-text.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { type LaunchFlags, launchOf } from '../launch.js';

interface Flags extends LaunchFlags {
  text?: boolean;
  afterCompact?: boolean;
  all?: boolean;
}

export function run(invocation: Invocation, [files]: [string[]], flags: Flags): ExitCode {
  const { text = false, afterCompact = false, all = false } = flags;
  const { paint } = invocation;
  const { launch, team } = launchOf(invocation, flags);
  const reads = files.map((file) => fileToRead(launch.workspace, invocation.pathOf(file)));
  const views = team.agents.map((agent) => viewSession(agent, launch, reads));
  if (invocation.format === 'json') invocation.printJson(toContextResult(launch, views, text));
  else if (text) {
    invocation.print(contextText(toContextResult(launch, views, true).agents, afterCompact, paint));
    invocation.tell(paint.dim(describeTeam(team)));
  } else {
    invocation.print(
      contextTable({ launch, views, grid: gridOf(launch, views, reads, afterCompact), showsAll: all }, paint),
    );
    invocation.print(paint.dim(describeTeam(team)));
  }
  return 0;
}
