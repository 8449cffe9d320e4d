import { inAgentOrder } from '../agents/ids.js';
import type { RuleId } from '../config/rule-ids.js';
import { RULES } from '../rules/list.js';
import type { Project } from '../rules/project.js';
import type { Report } from '../rules/rule.js';
import { groupBy } from '../text/collections.js';
import { compareText } from '../text/words.js';

export interface RuleReport extends Report {
  rule: RuleId;
}

/** Runs every rule that is not off. The order is by file, line, column and rule. */
export function runRules(project: Project): RuleReport[] {
  const reports = RULES.flatMap((rule) => {
    const level = project.config.rules?.[rule.id];
    if (level === 'off') return [];
    const found =
      rule.needs === 'file' ? project.files.flatMap((file) => [...rule.check(file, project)]) : rule.check(project);
    return merged(found).map((report) => ({
      ...report,
      rule: rule.id,
      severity: level ?? report.severity,
    }));
  });
  return reports.sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule),
  );
}

// One cause gives one finding, however many agents and start folders meet it.
function merged(reports: Iterable<Report>): Report[] {
  const groups = groupBy(reports, ({ file, line, column, message }) => `${file}\0${line}:${column}:${message}`);
  return [...groups.values()].map((group) => ({
    ...group[0],
    agents: inAgentOrder(group.flatMap(({ agents }) => agents)),
  }));
}
