import { classify, isSample } from '../agents/catalog.js';
import type { ScopedRule } from '../agents/model.js';
import { perRegion } from '../agents/survey.js';
import { documentOf } from '../document/document.js';
import { oncePer, remembered } from '../text/collections.js';
import { formatNumber, listed } from '../text/words.js';
import { expandBraces, isTractable, MAX_BRACE_EXPANSIONS, roughMatcher } from '../workspace/glob.js';
import { childOf, parentOf } from '../workspace/paths.js';
import type { SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Report, Rule } from './rule.js';

type Pattern = ScopedRule['patterns'][number];

export const deadGlob: Rule = {
  id: 'dead-glob',
  summary: "A pattern that matches no file under its agent's glob rules.",
  needs: 'project',
  *check({ workspace, team, survey }): Iterable<Report> {
    for (const agent of team.agents) {
      for (const rule of new Map(rulesFor(survey, agent)).values()) {
        if (isSample(workspace.relative(rule.path))) continue;
        // Trying a pattern on every file is slow, so the answer is kept for as long as the rule's file is.
        const report = remembered(reportsOf(rule.file)(workspace), `${agent} ${rule.path}`, () =>
          reportOn(workspace, rule),
        );
        if (report) yield { ...report, agents: [agent] };
      }
    }
  },
};

const rulesFor = perRegion((region, agent) => [
  ...new Map(region.traces(agent).flatMap(({ scoped }) => scoped.map((rule) => [rule.path, rule] as const))),
]);

const reportsOf = oncePer((_: SourceFile) =>
  oncePer((_: Workspace) => new Map<string, Omit<Report, 'agents'> | undefined>()),
);

function isAlive(workspace: Workspace, folder: string, { text, matches }: Pattern): boolean {
  const mayMatch = roughMatcher(text);
  if (workspace.index.paths.some((path) => mayMatch(path) && matches(workspace.absolute(path)))) return true;
  // Generated, private and submodule files are there on people's machines, though not in the index.
  const examples = expandBraces(text).map((plain) => plain.replace(/^\/|\*\*\//g, '').replace(/\*+|\?|\[.*?\]/g, 'x'));
  return [...examples, ...examples.map((example) => childOf(folder, example))].some(
    (example) =>
      !/(?:^|\/)\.{0,2}(?:\/|$)/.test(example) && (workspace.isIgnored(example) || workspace.index.isSealed(example)),
  );
}

function namesMissingFolder({ index }: Workspace, folder: string, pattern: string): boolean {
  const named = parentOf(pattern.replace(/^\.?\//, '').replace(/[*?[{].*/, ''));
  return named.includes('/') && !index.hasFolder(named) && !index.hasFolder(childOf(folder, named));
}

/** "src/*" for "src/*.test.ts" and "src/*.{js,jsx}". A pattern that names its file stays whole. */
function withoutExtension(pattern: string): string {
  return pattern.replace(/(?<=\*)\.[\w.{},]+$/, '');
}

function reportOn(workspace: Workspace, { path, file, patterns }: ScopedRule): Omit<Report, 'agents'> | undefined {
  const folder = classify(workspace.relative(path))?.folder ?? '';
  const alive = patterns.filter((pattern) => isAlive(workspace, folder, pattern));
  // *.tsx beside *.ts is there for the day when such a file is added.
  const covered = new Set(alive.map(({ text }) => withoutExtension(text)));
  const dead = patterns.map(({ text }) => text).filter((text) => !covered.has(withoutExtension(text)));
  const [first] = dead;
  if (first === undefined) return undefined;
  const { text, lines } = documentOf(file);
  const place = { file: workspace.relative(file.real), ...lines.positionAt(Math.max(0, text.indexOf(first))) };
  if (!dead.every(isTractable)) {
    const message = `a pattern is not checked: it is very long, or its braces make over ${formatNumber(MAX_BRACE_EXPANSIONS)} patterns`;
    return { ...place, severity: 'warning', message, help: 'write it with fewer brace groups' };
  }
  const isRuleDead = dead.length === patterns.length;
  const names = listed(
    dead.map((pattern) => `"${pattern}"`),
    3,
  );
  return {
    ...place,
    // A spare pattern does no harm.
    severity: isRuleDead || dead.some((pattern) => namesMissingFolder(workspace, folder, pattern)) ? 'warning' : 'hint',
    message: `no file matches ${names}${isRuleDead ? ', so this rule never loads' : ''}`,
    help: helpFor(first),
  };
}

function helpFor(pattern: string): string {
  if (/,/.test(pattern.replace(/\{.*\}/, ''))) return 'this agent does not split at commas: write a list, or use {a,b}';
  if (/^\.?\//.test(pattern)) return `if the files exist, write "${pattern.replace(/^\.?\//, '')}"`;
  if (pattern.includes('\\')) return 'write / between folders';
  if (/^\*[^/*]*$/.test(pattern)) return `for files in any folder write "**/${pattern}"; otherwise remove it`;
  if (!/[*?]|\.\w+$/.test(pattern))
    return `for the files of a folder write "${pattern.replace(/\/$/, '')}/**"; otherwise remove it`;
  return 'point it at where the files are now, or remove it';
}
