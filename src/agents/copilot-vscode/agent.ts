import { JSONC } from '../../document/json.js';
import { copilotRules } from '../copilot/rule-format.js';
import type { Agent } from '../descriptor.js';
import { hooks } from './hooks.js';
import { readRule } from './instructions.js';
import { launchVsCode } from './session.js';

export const agent: Agent = {
  name: 'Copilot in VS Code',
  basis: 'documented',
  version: '1.114',
  caveat: "it is modelled from its source; the editor's user settings and profile are not seen",
  reads:
    '.github/copilot-instructions.md, .github/instructions/**/*.instructions.md, .claude/rules, and AGENTS.md and CLAUDE.md of the folder that it is opened in',
  files: {
    patterns: {
      instructions: undefined,
      misspelt: undefined,
      rule: undefined,
      skill: undefined,
      subagent: /\.github\/chatmodes\/[^/]+\.chatmode\.md/,
      prompt: /\.github\/prompts\/[^/]+\.prompt\.md/,
      settings: undefined,
      mcp: /\.vscode\/mcp\.json/,
      unread: undefined,
    },
    slips: [],
    alwaysOn: ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],
    folders: ['.github'],
    userFolder: '.copilot',
    ignoreFile: undefined,
    startedByEditor: ['.vscode/tasks.json', '.vscode/mcp.json', '.github/hooks'],
    sharedWith: 'copilot',
  },
  launch: launchVsCode,
  nestingCaveat:
    'Copilot in VS Code passes over nested AGENTS.md files. With chat.useNestedAgentsMdFiles in .vscode/settings.json it is told where they are.',
  rules: {
    ...copilotRules,
    read: readRule,
    optOut: { path: '.vscode/settings.json', key: 'chat.instructionsFilesLocations' },
  },
  skillFolders: ['.agents/skills', '.claude/skills', '.github/skills'],
  customAgents: undefined,
  bridge: undefined,
  hooks,
  mcp: {
    path: '.vscode/mcp.json',
    syntax: JSONC,
    keys: ['servers'],
    entryFor: (command, args) => ({ type: 'stdio', command, args }),
  },
  settingsFaults: undefined,
  wire: undefined,
};
