import { openProject } from '../../check/project.js';
import { runRules, toCheckResult } from '../../check/run.js';
import { describeTeam } from '../../report/team.js';
import { openRepository } from '../../workspace/open.js';
import { realFolder } from '../../workspace/real-folder.js';
import type { ExitCode, Invocation } from '../invocation.js';

interface Flags {
  strict?: boolean;
}

export function run(invocation: Invocation, [dir = '.']: [string?], flags: Flags): ExitCode {
  const project = openProject(openRepository(realFolder(invocation.pathOf(dir))), invocation.agents);
  const result = toCheckResult(project, runRules(project));
  if (invocation.format === 'json') invocation.printJson(result);
  else {
    for (const { file, line, severity, rule, message, help } of result.findings) {
      invocation.print(`${file}:${line} ${severity} ${rule}: ${message}\n  ${help}`);
    }
    invocation.print(describeTeam(project.team));
  }
  const { errors, warnings } = result.summary;
  return errors > 0 || (flags.strict && warnings > 0) ? 1 : 0;
}
