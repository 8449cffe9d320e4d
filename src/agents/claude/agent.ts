import { commandEntry } from '../common/mcp.js';
import type { Agent } from '../descriptor.js';
import { hooks } from './hooks.js';
import { claudeRules } from './rule-format.js';
import { launchClaude } from './session.js';
import { claudeSettingsFaults } from './settings-faults.js';
import { claudeTextOf } from './text.js';
import { claudeWire } from './wire.js';

// With a link in the second place, a hand-written CLAUDE.md need not be touched.
const PLACES: [string, string] = ['CLAUDE.md', '.claude/CLAUDE.md'];

export const agent: Agent = {
  name: 'Claude Code',
  basis: 'observed',
  version: '2.1.358',
  caveat: undefined,
  reads:
    'CLAUDE.md, CLAUDE.local.md, .claude/CLAUDE.md, .claude/rules/**/*.md, AGENTS.md, and .claude/skills, agents and commands',
  files: {
    patterns: {
      instructions: /CLAUDE(?:\.local)?\.md|\.claude\/(?:CLAUDE(?:\.local)?|AGENTS)\.md/,
      misspelt: /(?:\.claude\/)?claude(?:\.local)?\.md/i,
      rule: /\.claude\/rules\/.+\.(?:mdc?|MD|markdown)/,
      skill: /\.claude\/skills\/(?:.+\/SKILL\.md|[^/]+\/[Ss]kill\.md|(?!README)[^/]+\.md)/,
      subagent: /\.claude\/agents\/.+\.md/,
      prompt: /\.claude\/commands\/.+\.md/,
      settings: /\.claude\/settings(?:\.local)?\.json/,
      mcp: /\.mcp\.json/,
      unread: /\.claude\/(?:(?:hooks\/)?hooks|\.?mcp)\.json/,
    },
    slips: [
      [/\.claude\/((?:AGENTS|CLAUDE\.local)\.md)$/, '$1'],
      [/(^|\/)claude(\.local)?\.md$/i, '$1CLAUDE$2.md'],
      [/\.claude\/rules\/(.+)\.\w+$/i, '.claude/rules/$1.md'],
    ],
    alwaysOn: [...PLACES, 'CLAUDE.local.md', 'AGENTS.md'],
    folders: ['.claude'],
    userFolder: '.claude',
    ignoreFile: undefined,
    startedByEditor: [],
    sharedWith: undefined,
  },
  launch: launchClaude,
  nestingCaveat: undefined,
  rules: claudeRules,
  skillFolders: ['.claude/skills'],
  customAgents: undefined,
  bridge: {
    placesIn: () => PLACES,
    layouts: [
      // A rule is read as a CLAUDE.md is, but does not turn off AGENTS.md.
      ['none', 'dropImports', 'dropBridges', { moveTo: '.claude/rules/claude-only.md' }],
      ['symlink', 'addLink'],
      ['symlink', 'dropImports', 'addLink'],
      ['import', 'addImport'],
      // Copilot CLI expands the imports of CLAUDE.md, but at the root it passes over .claude/CLAUDE.md.
      ['import', 'addHiddenImport'],
    ],
    dependsOnUser: true,
    adoption: { names: PLACES, importsIn: (file) => claudeTextOf(file).imports },
  },
  hooks,
  mcp: { path: '.mcp.json', syntax: {}, keys: ['mcpServers'], entryFor: commandEntry },
  settingsFaults: claudeSettingsFaults,
  wire: claudeWire,
};
