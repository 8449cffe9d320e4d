import { isLimited } from '../agents/audience.js';
import type { AgentId } from '../agents/ids.js';
import { documentOf } from '../document/document.js';
import { agentsThat, describeMismatch, RUN_BRIDGE } from '../features/bridge/parity/describe.js';
import type { Mismatch, Unshared } from '../features/bridge/parity/mismatch.js';
import { mismatchesOf } from '../features/bridge/parity/mismatches.js';
import { traceAt } from '../features/bridge/parity/scene.js';
import { SOURCE_NAME } from '../features/bridge/sources.js';
import { groupBy, oncePer, unique } from '../text/collections.js';
import { counted, listed } from '../text/words.js';
import { nameOf } from '../workspace/paths.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';
import { isReportedAsHidden } from './shadowed.js';

/** More findings of one kind than this are one habit, and one finding. */
const MAX_ALIKE = 5;

export const outOfStep: Rule = {
  id: 'out-of-step',
  summary: "The team's agents are told different things.",
  needs: 'project',
  knownBy: 'file',
  judgesCopies: true,
  check(project): Report[] {
    const { workspace, team } = project;
    const mismatches = mismatchesOf(workspace, team.agents).filter(
      (one) => one.agents.length > 0 && !(one.kind === 'drifted' && isReportedAsHidden(project, [one.path, one.other])),
    );
    // What no agent of the team gets is some other tool's.
    const unshared = mismatches.flatMap((one) =>
      one.kind === 'unshared' && one.agents.length < team.agents.length ? one : [],
    );
    const empty = emptyHanded(project, unshared);
    const alike = groupBy(mismatches, ({ kind, subject, repair, agents }) => [kind, subject, !repair, agents].join());
    return [
      ...(empty ? [empty] : []),
      ...unsharedReports(project, unshared, empty?.agents ?? []),
      ...[...alike.values()].flatMap((group) => reportsOn(project, group)),
    ];
  },
};

/** Where there is an AGENTS.md, `unreachable` and `shadowed` say who misses it. */
function emptyHanded(project: Project, unshared: readonly Unshared[]): Report | undefined {
  const { workspace, team } = project;
  if (workspace.resolve(workspace.absolute(SOURCE_NAME)).kind !== 'missing') return undefined;
  // Where git ignores it, each person may have made their own.
  if (team.pickedBy === 'files' && workspace.isIgnored(SOURCE_NAME)) return undefined;
  const filesOf = (agent: AgentId): string[] => {
    const { start, scoped } = traceAt(workspace, agent, '');
    return [...start, ...scoped].flatMap(({ file }) => (isLimited(file) ? [] : workspace.relative(file.real)));
  };
  const told = new Set(team.agents.flatMap(filesOf));
  const causes = unshared.filter(({ path }) =>
    told.has(workspace.relative(workspace.resolve(workspace.absolute(path)).real)),
  );
  const agents = team.agents.filter((agent) => {
    const { start, scoped } = traceAt(workspace, agent, '');
    return start.length + scoped.length === 0 && causes.some((cause) => cause.agents.includes(agent));
  });
  const [first] = causes;
  if (!first || agents.length === 0) return undefined;
  const isFixed = agents.every((agent) => causes.some(({ repair, move }) => (move ?? repair)?.agents.includes(agent)));
  const obstacle = first.subject === 'file' ? first.obstacle : 'write an AGENTS.md that says when to read these files';
  return {
    ...FILE_START,
    severity: 'warning',
    file: first.path,
    message: `${agentsThat(agents, 'gets', 'get')} no instructions at all, while others get ${listed([...told], 2)}`,
    help: isFixed ? RUN_BRIDGE : obstacle,
    agents,
  };
}

function unsharedReports({ team }: Project, unshared: readonly Unshared[], reported: readonly AgentId[]): Report[] {
  const isNamed = team.pickedBy !== 'files';
  const verdicts = unshared.flatMap((mismatch) => {
    const { repair, move, subject, obstacle, referred } = mismatch;
    const fix = move ?? repair;
    const isFresh = (agent: AgentId): boolean => subject === 'skill' || !reported.includes(agent);
    const agents = mismatch.agents.filter(
      (agent) => isFresh(agent) && (fix ? fix.agents.includes(agent) : !referred.includes(agent)),
    );
    const isSettled = !isNamed && agents.every((agent) => referred.includes(agent));
    if (agents.length === 0 || isSettled) return [];
    const needsFlag = move && subject !== 'file' && !(isNamed && subject === 'always-on rule');
    const help = fix ? RUN_BRIDGE + (needsFlag ? ' --move' : '') : obstacle;
    return {
      path: mismatch.path,
      subject,
      agents,
      help,
      severity: fix && isNamed ? ('warning' as const) : ('hint' as const),
    };
  });
  const causes = groupBy(verdicts, ({ subject, agents, help }) => [subject, agents, help].join());
  return [...causes.values()].map(([{ path, subject, agents, help, severity }, ...others]) => {
    const names = others.map((other) =>
      subject === 'skill' ? nameOf(other.path.replace(/\/[^/]+$/, '')) : other.path,
    );
    const also = others.length > 0 ? `, nor ${counted(others.length, 'other')} (${listed(names, 2)})` : '';
    const message = `${agentsThat(agents, 'does', 'do')} not get this ${subject}${also}`;
    return { ...FILE_START, severity, file: path, message, help, agents };
  });
}

function reportsOn(project: Project, group: readonly Mismatch[]): Report[] {
  const [warnings, hints] = [group.filter(isWarning), group.filter((one) => !isWarning(one))];
  return [warnings, hints].flatMap((all) => {
    const isOneCause = all[0]?.kind === 'import' || all.length > MAX_ALIKE;
    const shown = isOneCause ? all.slice(0, 1) : all;
    const rest = all.slice(shown.length);
    return shown.flatMap((mismatch) => {
      const report = reporterOf(project)(mismatch);
      if (!report || rest.length === 0) return report ?? [];
      const names = unique(rest.map((one) => (one.kind === 'import' ? one.other : one.path)));
      return { ...report, message: `${report.message}; likewise ${listed(names, 2)}` };
    });
  });
}

function isWarning(mismatch: Mismatch): boolean {
  return mismatch.kind === 'import' ? !mismatch.isReferral : mismatch.kind !== 'namesake';
}

const reporterOf = oncePer(({ workspace, team }: Project) =>
  oncePer((mismatch: Mismatch): Report | undefined => {
    const { path, agents } = mismatch;
    // A sentence that names a file serves an agent without imports, so it matters only beside one that has them.
    const isEven = mismatch.kind === 'import' && mismatch.isReferral && agents.length === team.agents.length;
    const description = isEven ? undefined : describeMismatch(workspace, mismatch);
    const file = workspace.read(workspace.absolute(path));
    if (!description || !file) return undefined;
    const { message, help, quote } = description;
    const { text, lines } = documentOf(file);
    const span = mismatch.kind === 'import' ? mismatch.span : undefined;
    const start = span?.start ?? Math.max(0, quote === undefined ? 0 : text.indexOf(quote));
    const range = { ...lines.positionAt(start), end: span && lines.positionAt(span.end) };
    return {
      ...range,
      severity: isWarning(mismatch) ? 'warning' : 'hint',
      file: workspace.relative(file.real),
      message,
      help,
      agents,
    };
  }),
);
