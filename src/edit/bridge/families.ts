// Each layout turns the files that an agent looks for into one kind of bridge. The models then say which is right.
import type { AgentId } from '../../agents/ids.js';
import type { Draft } from '../draft.js';
import { addHiddenImport, addImport, addLink, dropBridges, dropImports, moveToRules } from './file-steps.js';
import { addFileName, dropFileName } from './gemini-steps.js';
import type { Site } from './places.js';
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
  names: string[];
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
    // With a link in the second place, a hand-written CLAUDE.md need not be touched.
    names: ['CLAUDE.md', '.claude/CLAUDE.md'],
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
    names: ['GEMINI.md'],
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
    names: ['.github/copilot-instructions.md'],
    layouts: [layout('none', dropImports)],
  },
];
