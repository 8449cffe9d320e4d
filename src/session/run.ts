import { type AgentId, inAgentOrder } from '../agents/ids.js';
import type { InstructionFile } from '../agents/instruction-files.js';
import { AGENTS } from '../agents/registry.js';
import { readJsonFile } from '../config/json-file.js';
import { CONFIG_FILE } from '../config/load.js';
import { configSchemaFor } from '../config/schema.js';
import { isUneditedCopy } from '../features/bridge/copies/mark.js';
import { RULE_IDS, RULES } from '../rules/list.js';
import type { Project } from '../rules/project.js';
import type { FileRule, Report, Rule } from '../rules/rule.js';
import { groupBy, oncePer } from '../text/collections.js';
import { compareText } from '../text/words.js';

export interface RuleReport extends Report {
  rule: string;
}

/** Runs every rule that is not off. The order is by file, line, column and rule. */
export function runRules(project: Project): RuleReport[] {
  const { ofFile, ofProject } = runnersOf(project);
  const reports = [...project.files.flatMap(ofFile), ...RULES.flatMap(ofProject)];
  reports.sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule),
  );
  // Several files may lead to one fault in another, such as a manifest.
  return reports.filter(({ file, line, column, message }, i) => {
    const last = reports[i - 1];
    return last?.message !== message || last.file !== file || last.line !== line || last.column !== column;
  });
}

// Each result is cached by itself, so that a session runs again only what an edit touches.
const runnersOf = oncePer((project: Project) => {
  // Only here are the names of the rules known, which the config may use.
  if (project.config.rules) readJsonFile(project.workspace, CONFIG_FILE, configSchemaFor(RULE_IDS));
  // A report that its rule has cached stays one object, so that what is derived from it can be cached too.
  const labellers = oncePer(({ id }: Rule) =>
    oncePer((report: Report): RuleReport => {
      const severity = project.config.rules?.[id];
      return {
        ...report,
        rule: id,
        agents: inAgentOrder(report.agents),
        ...(severity && severity !== 'off' && { severity }),
      };
    }),
  );
  const isCopy = (path: string): boolean => {
    const file = path.includes('/') ? project.workspace.read(project.workspace.absolute(path)) : undefined;
    return file !== undefined && isUneditedCopy(file);
  };
  const run = (rule: Rule, check: () => Iterable<Report>): RuleReport[] => {
    if (project.config.rules?.[rule.id] === 'off') return [];
    const reports = [...check()].filter(({ file }) => rule.judgesCopies || !isCopy(file));
    return reports.length === 0 ? [] : withoutTwins(merged(reports)).map(labellers(rule));
  };
  const fileRules = RULES.filter((rule) => rule.needs === 'file');
  return {
    ofFile: oncePer((file: InstructionFile) => fileRules.flatMap((rule) => run(rule, () => rule.check(file, project)))),
    ofProject: oncePer((rule: Rule) =>
      run(rule, () => (rule.needs === 'project' ? rule.check(project) : reportsOnSettings(rule, project))),
    ),
  };
});

// One cause gives one finding, however many agents and start folders meet it.
function merged(reports: Report[]): Report[] {
  if (reports.length < 2) return reports;
  const groups = groupBy(reports, ({ file, line, column, message }) => `${file}\0${line}:${column}:${message}`);
  return [...groups.values()].map((group) =>
    group.length === 1 ? group[0] : { ...group[0], agents: group.flatMap(({ agents }) => agents) },
  );
}

function reportsOnSettings(rule: FileRule, project: Project): Report[] {
  return rule.coversSettings ? project.settings.flatMap((file) => [...rule.check(file, project)]) : [];
}

// Two agents that share their files meet the same fault, and each tells it in its own words.
function withoutTwins(reports: Report[]): Report[] {
  const twinOf = ({ agents: [only, ...others] }: Report): AgentId | undefined =>
    only && others.length === 0 ? AGENTS[only].files.sharedWith : undefined;
  if (!reports.some(twinOf)) return reports;
  return [...groupBy(reports, ({ file }) => file).values()].flatMap((group) => {
    const originalOf = (report: Report): Report | undefined =>
      group.find(({ agents }) => agents.some((agent) => agent === twinOf(report)));
    return group.flatMap((report) => {
      if (originalOf(report)) return [];
      const guests = group.filter((other) => originalOf(other) === report).flatMap(({ agents }) => agents);
      return guests.length > 0 ? { ...report, agents: [...report.agents, ...guests] } : report;
    });
  });
}
