import type { Fault } from '../../agents/model.js';
import { documentOf } from '../../document/document.js';
import { groupBy, oncePer } from '../../text/collections.js';
import type { Project } from '../project.js';
import type { Report, Rule } from '../rule.js';

// Models notice these as they read a file, so that no parsing rule is written twice.
const reportsByRule = oncePer(({ workspace, team, survey }: Project) => {
  const reports = team.agents.flatMap((agent) => {
    const faults = new Set(survey.tracesOf(agent).flatMap((trace) => trace.faults));
    return [...faults].map(({ rule, file, offset, fix, ...details }) => {
      const position = documentOf(file).lines.positionAt(offset);
      const fixes = fix && [{ title: details.help, isCertain: true, edits: [fix] }];
      const report: Report = { ...details, ...position, fixes, file: workspace.relative(file.real), agents: [agent] };
      return { rule, report };
    });
  });
  return groupBy(reports, ({ rule }) => rule);
});

function faultRule(id: Fault['rule'], summary: string): Rule {
  return {
    id,
    summary,
    needs: 'project',
    check: (project) =>
      reportsByRule(project)
        .get(id)
        ?.map(({ report }) => report) ?? [],
  };
}

export const brokenImport = faultRule('broken-import', 'An import that is missing, too deep or cyclic.');
export const accidentalImport = faultRule('accidental-import', 'An @word that an agent takes for an import.');
export const badSettings = faultRule('bad-settings', 'Settings that an agent drops or ignores.');
export const badFrontMatter = faultRule('bad-front-matter', 'Front matter that its agent misreads.');
