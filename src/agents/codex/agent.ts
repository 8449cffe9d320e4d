import { commandEntry } from '../common/mcp.js';
import { skillFiles } from '../common/offers.js';
import type { Agent } from '../descriptor.js';
import { hooks } from './hooks.js';
import { launchCodex } from './session.js';
import { codexSettingsFaults } from './settings-faults.js';
import { codexWire } from './wire.js';

export const agent: Agent = {
  name: 'Codex',
  basis: 'observed',
  version: '0.177.3',
  caveat: undefined,
  reads: 'one AGENTS.md or AGENTS.override.md in each folder from the root down to the start folder',
  files: {
    patterns: {
      instructions: /AGENTS(?:\.override)?\.md|\.codex\/AGENTS\.md/,
      misspelt: /agents?(?:\.override)?\.md/i,
      rule: undefined,
      skill: skillFiles('.codex/skills'),
      subagent: /\.codex\/agents\/.+\.toml/,
      prompt: undefined,
      settings: /\.codex\/(?:config\.toml|hooks\.json)/,
      mcp: undefined,
      unread: undefined,
    },
    slips: [
      [/\.codex\/AGENTS\.md$/, 'AGENTS.md'],
      [/(^|\/)agents?(\.override)?\.md$/i, '$1AGENTS$2.md'],
    ],
    alwaysOn: ['AGENTS.md', 'AGENTS.override.md'],
    folders: ['.codex'],
    userFolder: '.codex',
    ignoreFile: undefined,
    startedByEditor: [],
    sharedWith: undefined,
  },
  launch: launchCodex,
  nestingCaveat:
    "Codex started at the root never loads nested files: it gets only the root's index and has to open them. If you start it there, keep what matters in the root, or run: agentbrief bridge --hooks",
  rules: undefined,
  skillFolders: ['.agents/skills', '.codex/skills'],
  customAgents: undefined,
  bridge: undefined,
  hooks,
  mcp: { path: '.codex/config.toml', syntax: 'toml', keys: ['mcp_servers'], entryFor: commandEntry },
  settingsFaults: codexSettingsFaults,
  wire: codexWire,
};
