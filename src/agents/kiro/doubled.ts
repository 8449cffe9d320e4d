import { stringsIn } from '../../document/data.js';
import { unique } from '../../text/collections.js';
import { childOf, relativePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { CustomAgents, DoubledEntry } from '../descriptor.js';
import { noRemarks } from '../model.js';
import { type CustomAgent, customAgentsIn, resourcesOf } from './custom-agents.js';
import { launchKiro } from './session.js';

const agentsAt = (workspace: Workspace, folder: string): CustomAgent[] =>
  customAgentsIn(workspace, [childOf(folder, '.kiro')]);

export const kiroCustomAgents: CustomAgents = {
  namesIn: (workspace, startFolder) => agentsAt(workspace, startFolder).map(({ name }) => name),
  doubledEntriesIn: (workspace, startFolder) =>
    agentsAt(workspace, startFolder).flatMap((agent) => doubledResourcesOf(workspace, startFolder, agent)),
};

function doubledResourcesOf(workspace: Workspace, startFolder: string, agent: CustomAgent): DoubledEntry[] {
  const launch = { workspace, startFolder, customAgent: agent.name };
  const { start } = launchKiro(launch, noRemarks());
  const inherited = new Set(start.filter(({ reason }) => reason !== 'resource').map(({ file }) => file));
  return unique(stringsIn(agent.fields.resources)).flatMap((entry) => {
    const loads = resourcesOf(launch, { ...agent, fields: { resources: [entry] } }, noRemarks());
    const others = loads.filter(({ file }) => !inherited.has(file));
    const replacements = others.map(({ path }) => `file://${relativePath(startFolder, path)}`);
    return others.length < loads.length ? { file: agent.file, key: 'resources', entry, replacements } : [];
  });
}
