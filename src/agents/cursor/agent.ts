import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { commandEntry } from '../common/mcp.js';
import { skillFiles } from '../common/offers.js';
import type { Agent } from '../descriptor.js';
import { hooks } from './hooks.js';
import { cursorRules } from './rule-format.js';
import { CursorSession } from './session.js';

export const agent: Agent = {
  name: 'Cursor',
  basis: 'documented',
  version: '3.26',
  caveat: 'user and team rules are kept in the Cursor account, where agentbrief cannot see them',
  reads: 'AGENTS.md, CLAUDE.md, .cursor/rules/**/*.mdc and a .cursorrules in the root',
  files: {
    patterns: {
      instructions: /\.cursorrules/,
      misspelt: undefined,
      rule: /\.cursor\/(?:rules\/(?!README\.md).+\.mdc?|[^/]+\.mdc)/i,
      skill: skillFiles('.cursor/skills'),
      subagent: /\.cursor\/agents\/.+\.md/,
      prompt: /\.cursor\/commands\/.+\.md/,
      settings: /\.cursor\/(?:hooks|cli)\.json/,
      mcp: /\.cursor\/mcp\.json/,
      unread: undefined,
    },
    slips: [[/\.cursor\/(?!skills\/)(?:rules\/)?(.+)\.mdc?$/i, '.cursor/rules/$1.mdc']],
    alwaysOn: ['AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md', '.cursorrules'],
    folders: ['.cursor'],
    userFolder: '.cursor',
    ignoreFile: '.cursorignore',
    startedByEditor: ['.cursor/hooks.json', '.cursor/mcp.json', '.cursor/environment.json', '.vscode/tasks.json'],
    sharedWith: undefined,
  },
  launch: (launch, remarks) => new CursorSession(launch, remarks),
  nestingCaveat: undefined,
  rules: cursorRules,
  skillFolders: ['.agents/skills', '.claude/skills', '.cursor/skills', '.codex/skills'],
  customAgents: undefined,
  bridge: { placesIn: oldBridgesIn, layouts: [['none', 'dropBridges']], dependsOnUser: false, adoption: undefined },
  hooks,
  mcp: { path: '.cursor/mcp.json', syntax: { comments: true }, keys: ['mcpServers'], entryFor: commandEntry },
  settingsFaults: undefined,
  wire: undefined,
};

/** Links from the days before Cursor read AGENTS.md by itself now bring it a second time. */
function oldBridgesIn(workspace: Workspace, folder: string): string[] {
  const rules = workspace.absolute(childOf(folder, '.cursor/rules'));
  const links = workspace.list(rules).filter((name) => workspace.resolve(childOf(rules, name)).linkTarget);
  return ['.cursorrules', ...links.map((name) => `.cursor/rules/${name}`)];
}
