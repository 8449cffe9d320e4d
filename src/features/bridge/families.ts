// Each layout turns the files that an agent looks for into one kind of bridge. The models then say which is right.
import type { AgentId } from '../../agents/ids.js';
import type { Draft } from '../../edit/draft.js';
import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { addHiddenImport, addImport, addLink, dropBridges, dropImports, moveToRules } from './file-steps.js';
import { addFileName, dropFileName } from './gemini-steps.js';
import type { NamesIn, Site } from './places.js';
import type { Strategy } from './strategies.js';

export interface Layout {
  strategy: Strategy;
  apply(draft: Draft, sites: readonly Site[]): void;
}

/** The files of one agent, which other agents may read as well. */
export interface Family {
  owner: AgentId;
  /** Those whom these files can give a text twice. */
  readers: AgentId[];
  /** The others who may get text through these files, be it by way of a link to them. */
  guarded: AgentId[];
  namesIn: NamesIn;
  /** Of two that are as good and as small, the earlier wins. */
  layouts: Layout[];
}

type Step = (draft: Draft, site: Site) => void;

function layout(strategy: Strategy, ...steps: Step[]): Layout {
  const apply: Layout['apply'] = (draft, sites) => {
    for (const step of steps) for (const site of sites) step(draft, site);
  };
  return { strategy, apply };
}

export const FAMILIES: readonly Family[] = [
  {
    owner: 'claude',
    readers: ['claude', 'copilot', 'cursor'],
    guarded: ['copilot', 'cursor', 'gemini', 'opencode'],
    // With a link in the second place, a hand-written CLAUDE.md need not be touched.
    namesIn: (): string[] => ['CLAUDE.md', '.claude/CLAUDE.md'],
    layouts: [
      layout('none', dropImports, dropBridges, moveToRules),
      layout('symlink', addLink),
      layout('symlink', dropImports, addLink),
      layout('import', addImport),
      // Copilot expands the imports of CLAUDE.md, but at the root it passes over .claude/CLAUDE.md.
      layout('import', addHiddenImport),
    ],
  },
  {
    owner: 'gemini',
    readers: ['gemini', 'copilot'],
    guarded: ['claude', 'copilot'],
    namesIn: (): string[] => ['GEMINI.md'],
    layouts: [
      layout('symlink', addLink),
      layout('symlink', dropFileName, addLink),
      layout('import', dropFileName, addImport),
      layout('settings', dropImports, addFileName),
    ],
  },
  {
    owner: 'copilot',
    readers: ['copilot'],
    guarded: ['claude', 'gemini'],
    namesIn: (): string[] => ['.github/copilot-instructions.md'],
    layouts: [layout('none', dropImports)],
  },
  { owner: 'cursor', readers: ['cursor'], guarded: [], namesIn: cursorNamesIn, layouts: [layout('none', dropBridges)] },
];

/** Links from the days before Cursor read AGENTS.md by itself now bring it a second time. */
function cursorNamesIn(workspace: Workspace, folder: string): string[] {
  const rules = workspace.absolute(childOf(folder, '.cursor/rules'));
  const links = workspace.list(rules).filter((name) => workspace.resolve(childOf(rules, name)).linkTarget);
  return ['.cursorrules', ...links.map((name) => `.cursor/rules/${name}`)];
}
