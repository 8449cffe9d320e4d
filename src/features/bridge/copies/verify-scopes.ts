import { classify } from '../../../agents/catalog.js';
import type { AgentId } from '../../../agents/ids.js';
import type { ScopedRule } from '../../../agents/model.js';
import { frontMatterOf } from '../../../document/front-matter.js';
import { groupBy, oncePerPair, remembered, unique } from '../../../text/collections.js';
import { compareText } from '../../../text/words.js';
import { nameOf, parentOf } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { traceAt } from '../parity/scene.js';
import { copyMarkOf } from './mark.js';

/** A copy whose format cannot say its source's patterns exactly. Paths are from the root. */
export interface InexactCopy {
  path: string;
  source: string;
  agent: AgentId;
  /** The files of the repository that only the copy applies to, and those that only the source does. */
  extra: string[];
  missed: string[];
}

/** Asks the models which files each of these copies and its source apply to. */
export function inexactCopies(workspace: Workspace, team: readonly AgentId[], paths: readonly string[]): InexactCopy[] {
  const ruleOf = (agent: AgentId, folder: string, path: string): ScopedRule | undefined =>
    traceAt(workspace, agent, folder).scoped.find(({ file }) => file === workspace.read(workspace.absolute(path)));
  return paths.flatMap((path): InexactCopy[] => {
    const file = workspace.read(workspace.absolute(path));
    const source = file && copyMarkOf(file)?.source;
    const entry = source === undefined ? undefined : classify(source);
    const original = entry?.owner && ruleOf(entry.owner, entry.folder, entry.path);
    if (!entry || !original) return [];
    const all = team.flatMap((agent): InexactCopy | [] => {
      const rule = ruleOf(agent, '', path);
      if (!rule) return [];
      const difference = differenceOf(workspace, rule, original);
      return difference ? { path, source: entry.path, agent, ...difference } : [];
    });
    return all.slice(0, 1);
  });
}

/** Paths that differ only in names which hold no word of the patterns match alike, so one of them stands for all. */
const alikePathsOf = oncePerPair((workspace: Workspace, words: string) => {
  const telling = new RegExp(`(${words || '$^'}|\\W)|[^]`, 'gi');
  const shapes = new Map<string, string>();
  const shapeOfName = (name: string): string => name.replace(telling, (_, kept) => kept ?? '_').replace(/_+/g, '_');
  const shapeOf = (path: string): string =>
    path === ''
      ? ''
      : `${remembered(folders, parentOf(path), shapeOf)}/${remembered(shapes, nameOf(path), shapeOfName)}`;
  const folders = new Map<string, string>();
  return [...groupBy(workspace.index.paths, shapeOf).values()];
});

/** Nothing when both apply to the same files. */
export function differenceOf(
  workspace: Workspace,
  rule: ScopedRule,
  original: ScopedRule,
): Pick<InexactCopy, 'extra' | 'missed'> | undefined {
  // The source's front matter has its negations too.
  const written = [...rule.patterns.map(({ text }) => text), frontMatterOf(original.file.decoded.text)?.source].join(
    ' ',
  );
  const words = unique(written.match(/\w+/g) ?? []).sort((a, b) => b.length - a.length || compareText(a, b));
  const [extra, missed]: [string[], string[]] = [[], []];
  for (const paths of alikePathsOf(workspace, words.join('|'))) {
    const path = workspace.absolute(paths[0]);
    const isMatched = rule.matches(path);
    if (isMatched !== original.matches(path)) for (const alike of paths) (isMatched ? extra : missed).push(alike);
  }
  return extra.length + missed.length > 0 ? { extra, missed } : undefined;
}
