import { skillFiles } from '../common/offers.js';
import type { Agent, PortableRule } from '../descriptor.js';
import { hooks } from './hooks.js';
import { launchCline } from './session.js';
import { clineTextOf } from './text.js';
import { clineWire } from './wire.js';

export const agent: Agent = {
  name: 'Cline',
  basis: 'observed',
  version: '3.0.76',
  caveat: "this is the CLI, which ignores a rule's paths; the editor extension may differ",
  reads: 'AGENTS.md, and the files directly in .clinerules and .cline/rules, of the start folder alone',
  files: {
    patterns: {
      instructions: /\.clinerules/,
      misspelt: undefined,
      rule: /\.cline(?:rules\/(?!skills\/|workflows\/|hooks\/)|\/rules\/).+\.(?:md|mdc|markdown|txt)/i,
      skill: skillFiles('.cline(?:rules)?/skills'),
      subagent: undefined,
      prompt: /\.cline(?:rules)?\/workflows\/[^/]+\.md/,
      settings: undefined,
      mcp: undefined,
      unread: undefined,
    },
    slips: [[/(\.clinerules|\.cline\/rules)\/(?!skills\/)(?:.+\/)?([^/]+)\.\w+$/, '$1/$2.md']],
    alwaysOn: ['AGENTS.md'],
    folders: ['.cline', '.clinerules'],
    userFolder: '.cline',
    ignoreFile: '.clineignore',
    startedByEditor: [],
    sharedWith: undefined,
  },
  launch: launchCline,
  nestingCaveat:
    "Cline loads only the start folder's AGENTS.md: started at the root, it gets the index and has to open the others.",
  rules: {
    folders: ['.clinerules', '.cline/rules'],
    suffix: '.md',
    read(file): PortableRule | undefined {
      const text = clineTextOf(file);
      return 'cause' in text || text.isOff ? undefined : { loads: 'always', globs: [], body: `${text.body}\n` };
    },
    frontMatterOf: ({ loads }) => (loads === 'always' ? '' : undefined),
  },
  skillFolders: ['.agents/skills', '.claude/skills', '.cline/skills', '.clinerules/skills'],
  customAgents: undefined,
  bridge: undefined,
  hooks,
  // Its servers are registered for each person.
  mcp: undefined,
  settingsFaults: undefined,
  wire: clineWire,
};
