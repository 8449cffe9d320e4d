import { parseJsonSettings, settingFault } from '../agents/common/settings.js';
import type { Fault } from '../agents/model.js';
import { AGENTS } from '../agents/registry.js';
import { fieldAt, isFields } from '../document/data.js';
import type { Rule } from './rule.js';
import { faultReport, faultReports } from './support/faults.js';
import { settingsFilesOf, type TeamSettings } from './support/settings-files.js';

const SERVER_KEYS = ['mcpServers', 'servers'];

export const badSettings: Rule = {
  id: 'bad-settings',
  summary: 'Settings, hooks or MCP servers that an agent drops or ignores.',
  needs: 'project',
  check: (project) => [
    ...faultReports(project, 'bad-settings'),
    ...settingsFilesOf(project).flatMap((settings) => {
      const [agent] = settings.agents;
      const faults = settings.role === 'mcp' ? mcpFaults(settings) : (AGENTS[agent].settingsFaults?.(settings) ?? []);
      return faults.map((fault) => faultReport(project.workspace, fault, agent));
    }),
  ],
};

function mcpFaults({ file, agents: [agent] }: TeamSettings): Fault[] {
  const { name, mcp } = AGENTS[agent];
  if (!mcp || mcp.syntax === 'toml') return [];
  const outcome = `${name} starts no server of this file`;
  const { fields, faults } = parseJsonSettings(file, mcp.syntax, outcome);
  const wrong = SERVER_KEYS.find((key) => isFields(fields[key]));
  if (wrong === undefined || fieldAt(fields, ...mcp.keys)) return faults;
  return [
    settingFault(file, [wrong], `${outcome}: it ignores "${wrong}"`, `rename that key to "${mcp.keys.join('.')}"`),
  ];
}
