import { commandEntry } from '../common/mcp.js';
import { skillFiles } from '../common/offers.js';
import type { Agent } from '../descriptor.js';
import { hooks } from './hooks.js';
import { launchPi } from './session.js';
import { piWire } from './wire.js';

export const agent: Agent = {
  name: 'pi',
  basis: 'observed',
  version: '1.11.0',
  caveat: 'the project is taken to be trusted; until it is, its skills and .pi folder do not load',
  reads:
    'one of AGENTS.override.md, AGENTS.md and CLAUDE.md in each folder down to the start folder, and .pi/SYSTEM.md and .pi/APPEND_SYSTEM.md there',
  files: {
    patterns: {
      instructions: /\.pi\/(?:(?:APPEND_)?SYSTEM|AGENTS)\.md/,
      misspelt: undefined,
      rule: undefined,
      skill: skillFiles('.pi/skills'),
      subagent: undefined,
      prompt: /\.pi\/prompts\/[^/]+\.md/,
      settings: /\.pi\/settings\.json/,
      mcp: /\.pi\/mcp\.json/,
      unread: undefined,
    },
    slips: [[/\.pi\/AGENTS\.md$/, 'AGENTS.md']],
    alwaysOn: ['AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md'],
    folders: ['.pi'],
    userFolder: '.pi/agent',
    ignoreFile: undefined,
    startedByEditor: [],
    sharedWith: undefined,
  },
  launch: launchPi,
  nestingCaveat: "pi started at the root never loads nested files: it gets only the root's index and has to open them.",
  rules: undefined,
  skillFolders: ['.agents/skills', '.pi/skills'],
  customAgents: undefined,
  bridge: undefined,
  hooks,
  mcp: { path: '.pi/mcp.json', syntax: {}, keys: ['mcpServers'], entryFor: commandEntry },
  settingsFaults: undefined,
  wire: piWire,
};
