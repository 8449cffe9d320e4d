import { JSONC } from '../../document/json.js';
import { commandEntry } from '../common/mcp.js';
import { skillFiles } from '../common/offers.js';
import type { Agent } from '../descriptor.js';
import { kiroCustomAgents } from './doubled.js';
import { hooks } from './hooks.js';
import { kiroRules } from './rule-format.js';
import { launchKiro } from './session.js';

export const agent: Agent = {
  name: 'Kiro',
  basis: 'documented',
  version: 'V3 engine (CLI 2.37, IDE 1.x)',
  caveat: 'the folder is taken to be trusted; until it is, only global files load',
  reads: 'AGENTS.md and .kiro/steering/**/*.md of the folder that it is opened in',
  files: {
    patterns: {
      instructions: undefined,
      misspelt: undefined,
      rule: /\.kiro\/steering\/.+\.(?:md[cx]?|markdown|txt)/i,
      skill: skillFiles('.kiro/skills'),
      subagent: /\.kiro\/agents\/.+\.md/,
      prompt: /\.kiro\/prompts\/.+\.md/,
      settings: /\.kiro\/(?:agents\/.+|settings\/(?!mcp\.)[^/]+|hooks\/[^/]+)\.json/,
      mcp: /\.kiro\/settings\/mcp\.json/,
      unread: undefined,
    },
    slips: [[/\.kiro\/steering\/(.+)\.\w+$/i, '.kiro/steering/$1.md']],
    alwaysOn: ['AGENTS.md'],
    folders: ['.kiro'],
    userFolder: '.kiro',
    ignoreFile: '.kiroignore',
    startedByEditor: ['.kiro/hooks', '.kiro/agents', '.kiro/settings/mcp.json', '.vscode/tasks.json'],
    sharedWith: undefined,
  },
  launch: launchKiro,
  nestingCaveat: 'Kiro is documented to load every nested AGENTS.md at start, so for Kiro nested files save nothing.',
  rules: kiroRules,
  skillFolders: ['.kiro/skills'],
  customAgents: kiroCustomAgents,
  bridge: undefined,
  hooks,
  mcp: { path: '.kiro/settings/mcp.json', syntax: JSONC, keys: ['mcpServers'], entryFor: commandEntry },
  settingsFaults: undefined,
  wire: undefined,
};
