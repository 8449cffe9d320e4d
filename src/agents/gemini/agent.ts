import { commandEntry } from '../common/mcp.js';
import { skillFiles } from '../common/offers.js';
import type { Agent, NamesSetting } from '../descriptor.js';
import { hooks } from './hooks.js';
import { launchGemini } from './session.js';
import { geminiSettingsFaults } from './settings-faults.js';
import { geminiWire } from './wire.js';

const SETTINGS = '.gemini/settings.json';
const FILE_NAME: NamesSetting = { path: SETTINGS, keys: ['context', 'fileName'], byDefault: 'GEMINI.md' };

export const agent: Agent = {
  name: 'Gemini CLI',
  basis: 'observed',
  version: '0.72.0',
  caveat: undefined,
  reads: "GEMINI.md, and the names in context.fileName of the start folder's settings",
  files: {
    patterns: {
      instructions: /(?:\.gemini\/)?GEMINI\.md/,
      misspelt: /gemini\.md/i,
      rule: undefined,
      skill: skillFiles('.gemini/skills'),
      subagent: /\.gemini\/agents\/[^/]+\.md/,
      prompt: undefined,
      settings: /\.gemini\/settings\.json/,
      mcp: undefined,
      unread: /\.gemini\/(?:hooks|mcp)\.json/,
    },
    slips: [
      [/\.gemini\/GEMINI\.md$/, 'GEMINI.md'],
      [/(^|\/)gemini\.md$/i, '$1GEMINI.md'],
    ],
    alwaysOn: ['GEMINI.md'],
    folders: ['.gemini'],
    userFolder: '.gemini',
    ignoreFile: '.geminiignore',
    startedByEditor: [],
    sharedWith: undefined,
  },
  launch: launchGemini,
  nestingCaveat: undefined,
  rules: undefined,
  skillFolders: ['.agents/skills', '.gemini/skills'],
  customAgents: undefined,
  bridge: {
    placesIn: () => ['GEMINI.md'],
    // A file that is both named in the settings and imported is sent twice.
    layouts: [
      ['symlink', 'addLink'],
      ['symlink', { dropName: FILE_NAME }, 'addLink'],
      ['import', { dropName: FILE_NAME }, 'addImport'],
      ['settings', 'dropImports', { addName: FILE_NAME }],
    ],
    dependsOnUser: true,
    adoption: undefined,
  },
  hooks,
  mcp: { path: SETTINGS, syntax: { comments: true }, keys: ['mcpServers'], entryFor: commandEntry },
  settingsFaults: geminiSettingsFaults,
  wire: geminiWire,
};
