import { commandEntry } from '../common/mcp.js';
import { skillFiles } from '../common/offers.js';
import type { Agent } from '../descriptor.js';
import { hooks } from './hooks.js';
import { copilotRules } from './rule-format.js';
import { CopilotSession } from './session.js';
import { copilotSettingsFaults } from './settings-faults.js';
import { copilotWire } from './wire.js';

const OWN_FILE = '.github/copilot-instructions.md';

export const agent: Agent = {
  name: 'Copilot CLI',
  basis: 'observed',
  version: '1.0.102',
  caveat: undefined,
  reads:
    '.github/copilot-instructions.md, .github/instructions/**/*.instructions.md, AGENTS.md, CLAUDE.md, GEMINI.md and .claude/rules',
  files: {
    patterns: {
      instructions: /\.github\/copilot[-_]instructions?\.md|^(?:\.copilot\/|\.vscode\/)?copilot-instructions\.md/i,
      misspelt: undefined,
      rule: /\.github\/(?:instructions\/(?!README\.md).+|[^/]+\.instructions)\.md/i,
      skill: skillFiles('.github/skills'),
      subagent: /\.github\/agents\/.+\.md/,
      prompt: undefined,
      settings: /\.github\/hooks\/.+\.json/,
      mcp: /\.github\/mcp\.json/,
      unread: /\.github\/hooks\.json/,
    },
    slips: [
      [/(?:\.[a-z]+\/)?copilot[-_]instructions?\.md$/i, OWN_FILE],
      [
        /\.github\/(?!skills\/)(?:instructions\/)?(.+?)(?:\.instructions?)?\.md$/i,
        '.github/instructions/$1.instructions.md',
      ],
    ],
    alwaysOn: [OWN_FILE, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'],
    folders: ['.github'],
    userFolder: '.copilot',
    ignoreFile: undefined,
    startedByEditor: [],
    sharedWith: undefined,
  },
  launch: (launch, remarks) => new CopilotSession(launch, remarks),
  nestingCaveat: undefined,
  rules: copilotRules,
  skillFolders: ['.agents/skills', '.claude/skills', '.github/skills'],
  customAgents: undefined,
  bridge: { placesIn: () => [OWN_FILE], layouts: [['none', 'dropImports']], dependsOnUser: false, adoption: undefined },
  hooks,
  mcp: { path: '.mcp.json', syntax: {}, keys: ['mcpServers'], entryFor: commandEntry },
  settingsFaults: copilotSettingsFaults,
  wire: copilotWire,
};
