import { classify } from '../../../agents/catalog.js';
import type { AgentId } from '../../../agents/ids.js';
import type { ScopedRule } from '../../../agents/model.js';
import { oncePerPair } from '../../../text/collections.js';
import { roughMatcher } from '../../../workspace/glob.js';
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

/** A cheap test spares most files the agents' own, which are costly. */
const candidatesFor = oncePerPair((workspace: Workspace, pattern: string) =>
  workspace.index.paths.filter(roughMatcher(pattern)).map((path) => workspace.absolute(path)),
);

const matchedBy = oncePerPair(
  (workspace: Workspace, { patterns, matches }: ScopedRule) =>
    new Set(
      patterns.flatMap(({ text }) => candidatesFor(workspace, text.replace(/^[*/]+|[*/]+$/g, '')).filter(matches)),
    ),
);

/** Nothing when both apply to the same files. */
export function differenceOf(
  workspace: Workspace,
  rule: ScopedRule,
  original: ScopedRule,
): Pick<InexactCopy, 'extra' | 'missed'> | undefined {
  const [own, wanted] = [matchedBy(workspace, rule), matchedBy(workspace, original)];
  const onlyIn = (one: Set<string>, other: Set<string>): string[] =>
    [...one].filter((path) => !other.has(path)).map((path) => workspace.relative(path));
  const [extra, missed] = [onlyIn(own, wanted), onlyIn(wanted, own)];
  return extra.length + missed.length > 0 ? { extra, missed } : undefined;
}
