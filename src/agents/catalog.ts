import { oncePer } from '../text/collections.js';
import { compareText } from '../text/words.js';
import type { Workspace } from '../workspace/workspace.js';
import { AGENT_IDS, type AgentId } from './ids.js';
import type { FileKind } from './model.js';
import { AGENTS } from './registry.js';

/** A file of the repository that is meant for an agent, whether or not it loads. Paths are from the root. */
export interface CatalogEntry {
  path: string;
  kind: FileKind;
  /** The folder that it speaks for: "pkg" for both pkg/AGENTS.md and pkg/.claude/rules/a.md. */
  folder: string;
  /** The agent whose own file it is. An AGENTS.md counts as Codex's; a shared skill is nobody's. */
  owner: AgentId | undefined;
}

// One cheap test spares nearly all of a large repository's files the patterns below.
const MAY_BE_AGENT_FILE = /\.(?:mdc?|markdown)$|(?:^|\/)\.[a-z]|opencode\.json/i;
const SHARED_SKILL = /^((?:.*\/)?)\.agents\/skills\/.+\/SKILL\.md$/;

export const catalogOf: (workspace: Workspace) => readonly CatalogEntry[] = oncePer((workspace) =>
  workspace.index.paths
    .filter((path) => MAY_BE_AGENT_FILE.test(path))
    .flatMap((path) => classify(path) ?? [])
    // The index still lists a tracked file after it is deleted.
    .filter(({ path }) => workspace.resolve(workspace.absolute(path)).kind !== 'missing')
    .sort((a, b) => compareText(a.path, b.path)),
);

// Tool folders come first: .kiro/steering/AGENTS.md is a Kiro rule, not a nested AGENTS.md.
const PATTERNS = [
  { pattern: SHARED_SKILL, kind: 'skill' as const, owner: undefined },
  ...AGENT_IDS.flatMap((owner) => (AGENTS[owner]?.ownFiles ?? []).map((own) => ({ ...own, owner }))),
].sort((a, b) => Number(a.kind === 'instructions') - Number(b.kind === 'instructions'));

export function classify(path: string): CatalogEntry | undefined {
  for (const { pattern, kind, owner } of PATTERNS) {
    const folder = pattern.exec(path)?.[1];
    if (folder !== undefined) return { path, kind, folder: folder.slice(0, -1), owner };
  }
  return undefined;
}
