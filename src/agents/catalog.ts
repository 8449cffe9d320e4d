import { oncePer, remembered } from '../text/collections.js';
import { compareText } from '../text/words.js';
import type { FileIndex } from '../workspace/file-index.js';
import { childOf, isInside, nameOf, parentOf } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { skillFiles } from './common/offers.js';
import type { FileKind, SettingsRole } from './descriptor.js';
import { AGENT_IDS, type AgentId } from './ids.js';
import { FOLDER_STEMS, INSTRUCTION_NAMES, INSTRUCTION_STEMS } from './names.js';
import { AGENTS } from './registry.js';
import { rightPathOf } from './right-path.js';

/** A file of the repository that is meant for an agent, whether or not it loads. Paths are from the root. */
export interface CatalogEntry {
  path: string;
  kind: FileKind;
  /** The folder that it speaks for: "pkg" for both pkg/AGENTS.md and pkg/.claude/rules/a.md. */
  folder: string;
  /** The agent whose own file it is. An AGENTS.md counts as `AGENTS_MD_OWNER`'s; a shared skill is nobody's. */
  owner: AgentId | undefined;
  /** Its name just misses the agent's spelling, as agents.md does. */
  isMisspelt: boolean;
  role: SettingsRole | undefined;
}

interface FilePattern extends Omit<CatalogEntry, 'path' | 'folder'> {
  /** Its first group is the folder that the file speaks for, with a closing "/" unless that is the root. */
  pattern: RegExp;
}

const PATTERNS: FilePattern[] = [
  filePattern(undefined, 'skill', skillFiles('.agents/skills')),
  ...AGENT_IDS.flatMap((owner) =>
    Object.entries(AGENTS[owner].files.patterns).flatMap(([kind, tail]) =>
      tail ? filePattern(owner, kind, tail) : [],
    ),
  ),
];

function filePattern(owner: AgentId | undefined, kind: string, tail: RegExp): FilePattern {
  const isMisspelt = kind === 'misspelt';
  const pattern = new RegExp(`^((?:.*?/)??)(?:${tail.source})$`, tail.flags);
  if (kind === 'mcp' || kind === 'unread') return { pattern, owner, isMisspelt, kind: 'settings', role: kind };
  return { pattern, owner, isMisspelt, kind: isMisspelt ? 'instructions' : (kind as FileKind), role: undefined };
}

const patternsByName = new Map<string, typeof PATTERNS>();

// One cheap test spares nearly all of a large repository's files the patterns above.
const MAY_BE_AGENT_FILE = new RegExp(`(?:^|/)(?:\\.[a-z]|(?:agent|${AGENT_IDS.join('|')})[-_.s][^/]*$)`, 'i');
const PART_OF_A_TOOL = /(?:^|\/)\.[a-z]+\/(?:skills?|commands?|agents?|plugins?|prompts?)\//;
const DOCUMENTATION = /(?:^|\/)(?:\.[^/]+|docs?|documentation|wiki|content|pages|website|site|blog|prompts?)(?:\/|$)/i;
const USUAL_PAGE = new RegExp(`^(?:readme|changelog|contributing|license|security|agent|${INSTRUCTION_STEMS})\\b`, 'i');
const SAMPLES =
  /(?:^|\/)(?:_*(?:test[-_]?)?fixtures?_*|test[-_]?data|templates?|examples?|samples?|vendor|third[-_]party)\//i;

const TEST_INPUTS = /(?:^|\/)(?:tests?|__tests__|spec)\/(?:.+\/)?_*(?:stubs|mocks|data|resources|snapshots)_*\//i;
const TEST_DATA = /(?:^|\/)(?:tests?|__tests__|specs?)\//;
const ANOTHER_TOOLS = new RegExp(
  `(?:^|/)(?:\\.(?!(?:${FOLDER_STEMS})/)[^/]+/|skills/.+/(?:${INSTRUCTION_STEMS})\\.md$)`,
);

export const catalogOf: (workspace: Workspace) => readonly CatalogEntry[] = oncePer((workspace) =>
  workspace.index.paths
    .filter((path) => MAY_BE_AGENT_FILE.test(path))
    .map(classify)
    .filter((entry) => entry !== undefined)
    .filter((entry) => !entry.isMisspelt || !isAmongPages(workspace.index, entry))
    .filter(({ kind, folder }) => kind !== 'settings' || !TEST_DATA.test(folder))
    // The index still lists a tracked file after it is deleted.
    .filter(({ path }) => workspace.resolve(workspace.absolute(path)).kind !== 'missing')
    .sort((a, b) => compareText(a.path, b.path)),
);

/** The pattern that explains most of the path wins: .kiro/steering/AGENTS.md is a Kiro rule, not a nested AGENTS.md. */
export function classify(path: string): CatalogEntry | undefined {
  let best: CatalogEntry | undefined;
  for (const { pattern, kind, owner, isMisspelt, role } of patternsFor(path)) {
    const folder = pattern.exec(path)?.[1]?.slice(0, -1);
    if (folder !== undefined && folder.length < (best?.folder.length ?? Number.POSITIVE_INFINITY)) {
      best = { path, kind, folder, owner, isMisspelt, role };
    }
  }
  const isInTool =
    best?.kind === 'instructions' || (best?.kind === 'subagent' && INSTRUCTION_NAMES.includes(nameOf(path)));
  return isInTool && PART_OF_A_TOOL.test(path) ? undefined : best;
}

// Outside dot folders the name alone decides, and a monorepo has the same two names in every package.
function patternsFor(path: string): typeof PATTERNS {
  const name = nameOf(path);
  if (path[0] === '.' || path.includes('/.') || !MAY_BE_AGENT_FILE.test(name)) return PATTERNS;
  return remembered(patternsByName, name, () => PATTERNS.filter(({ pattern }) => pattern.test(name)));
}

/** Whether a file is the agent's own, or that of another whose files it shares. */
export function isOwnFile(agent: AgentId, { owner }: CatalogEntry): boolean {
  return owner !== undefined && (owner === agent || owner === AGENTS[agent].files.sharedWith);
}

/** Whether a skill lies in one of the folders where an agent looks for skills. */
export function searchesFor(agent: AgentId, { kind, path, folder }: CatalogEntry): boolean {
  return kind === 'skill' && AGENTS[agent].skillFolders.some((skills) => isInside(path, childOf(folder, skills)));
}

/** Whether a path lies in a fixture, a template or someone else's code, which says little about the team. */
export function isSample(path: string): boolean {
  return SAMPLES.test(path) || TEST_INPUTS.test(path) || ANOTHER_TOOLS.test(path);
}

// docs/agents.md is a page about agents far more often than a misspelt AGENTS.md.
function isAmongPages(index: FileIndex, { path, folder }: CatalogEntry): boolean {
  const siblings = [...index.childrenOf(parentOf(path))].filter((name) => name !== nameOf(path));
  // Beside the rightly named file it is there for another tool, as AGENT.md is for Amp.
  if (index.has(rightPathOf(path) ?? '')) return true;
  if (folder === '') return false;
  return (
    DOCUMENTATION.test(folder) ||
    nameOf(path) === 'agent.md' ||
    siblings.some((name) => /\.mdx?$/i.test(name) && !USUAL_PAGE.test(name))
  );
}
