import type { AgentId } from '../../agents/ids.js';
import type { Fault, Skip } from '../../agents/model.js';
import { perRegion } from '../../agents/survey.js';
import { documentOf } from '../../document/document.js';
import { groupBy, oncePer, unique } from '../../text/collections.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Project } from '../project.js';
import { FILE_START, type Report } from '../rule.js';

const faultsOf = perRegion((region, agent) => unique(region.traces(agent).flatMap(({ faults }) => faults)));

const faultsByRule = oncePer(({ team, survey }: Project) =>
  groupBy(
    team.agents.flatMap((agent) => unique(faultsOf(survey, agent)).map((fault) => ({ fault, agent }))),
    ({ fault }) => fault.rule,
  ),
);

/** The agents' models notice these as they read a file, so that no parsing rule is written twice. */
export function faultReports(project: Project, rule: Fault['rule']): Report[] {
  return (faultsByRule(project).get(rule) ?? []).map(({ fault, agent }) =>
    faultReport(project.workspace, fault, agent),
  );
}

export function faultReport(
  workspace: Workspace,
  { severity, file, offset, message, help, fix }: Fault,
  agent: AgentId,
): Report {
  return {
    ...documentOf(file).lines.positionAt(offset),
    file: workspace.relative(file.real),
    severity,
    message,
    help,
    agents: [agent],
    fixes: fix && [{ title: help, isCertain: true, edits: [fix] }],
  };
}

/** Where the cause of a skip lies in its file, with the fix if there is one. */
export function placeOfSkip(
  workspace: Workspace,
  { path, at, help = '' }: Skip,
): Pick<Report, 'file' | 'line' | 'column' | 'fixes'> {
  const file = workspace.read(path);
  return {
    file: workspace.relative(file?.real ?? path),
    ...(file && at ? documentOf(file).lines.positionAt(at.offset) : FILE_START),
    fixes: at?.fix && [{ title: help, isCertain: true, edits: [at.fix] }],
  };
}
