import { JSONC } from '../../document/json.js';
import { skillFiles } from '../common/offers.js';
import type { Agent } from '../descriptor.js';
import { hooks } from './hooks.js';
import { launchOpencode } from './session.js';
import { opencodeWire } from './wire.js';

export const agent: Agent = {
  name: 'opencode',
  basis: 'observed',
  version: '1.19.5',
  caveat: undefined,
  reads: 'AGENTS.md, else CLAUDE.md, else CONTEXT.md, and what "instructions" in opencode.json lists',
  files: {
    patterns: {
      instructions: /\.opencode\/AGENTS\.md/,
      misspelt: undefined,
      rule: undefined,
      skill: skillFiles('.opencode/skills?'),
      subagent: /\.opencode\/agents?\/.+\.md/,
      prompt: /\.opencode\/commands?\/.+\.md/,
      settings: /(?:\.opencode\/)?opencode\.jsonc?/,
      mcp: undefined,
      unread: undefined,
    },
    slips: [[/\.opencode\/AGENTS\.md$/, 'AGENTS.md']],
    // CONTEXT.md is its last resort, and in most repositories an ordinary page.
    alwaysOn: ['AGENTS.md', 'CLAUDE.md'],
    folders: ['.opencode'],
    userFolder: '.config/opencode',
    ignoreFile: undefined,
    startedByEditor: [],
    sharedWith: undefined,
  },
  launch: launchOpencode,
  nestingCaveat: undefined,
  rules: undefined,
  skillFolders: ['.agents/skills', '.claude/skills', '.opencode/skills', '.opencode/skill'],
  customAgents: undefined,
  bridge: undefined,
  hooks,
  mcp: {
    path: 'opencode.json',
    syntax: JSONC,
    keys: ['mcp'],
    entryFor: (command, args) => ({ type: 'local', command: [command, ...args] }),
  },
  settingsFaults: undefined,
  wire: opencodeWire,
};
