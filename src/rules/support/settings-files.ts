import { type CatalogEntry, isSample } from '../../agents/catalog.js';
import type { SettingsFile } from '../../agents/descriptor.js';
import type { AgentId } from '../../agents/ids.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { AGENTS } from '../../agents/registry.js';
import { documentOf } from '../../document/document.js';
import { oncePer } from '../../text/collections.js';
import { relativePath } from '../../workspace/paths.js';
import type { Project } from '../project.js';

export interface TeamSettings extends SettingsFile, Pick<CatalogEntry, 'role'> {
  /** Those who read it, its owner first. */
  agents: [AgentId, ...AgentId[]];
}

/** The files with the team's settings, hooks and MCP servers. Each real file comes once, from its outermost folder. */
export const settingsFilesOf: (project: Project) => TeamSettings[] = oncePer(({ workspace, catalog, team }) => {
  const entries = catalog.filter(({ kind, path }) => kind === 'settings' && !isSample(path));
  const seen = new Set<string>();
  return entries
    .sort((a, b) => a.folder.length - b.folder.length)
    .flatMap(({ path, folder, owner, role }): TeamSettings[] => {
      const { real } = workspace.resolve(workspace.absolute(path));
      const file = seen.has(real) ? undefined : workspace.read(real);
      if (!file || !owner) return [];
      seen.add(real);
      const name = relativePath(folder, path);
      // Such a file does not put its owner on the team, but it is there for someone.
      const isOwned = team.agents.includes(owner) || (role !== undefined && team.pickedBy === 'files');
      const guests = team.agents.filter(
        (agent) =>
          agent !== owner && (AGENTS[agent].mcp?.path === name || (!role && AGENTS[agent].files.sharedWith === owner)),
      );
      const [first, ...others] = isOwned ? [owner, ...guests] : guests;
      return first
        ? [{ workspace, file, folder: workspace.absolute(folder), name, role, agents: [first, ...others] }]
        : [];
    });
});

/** For the rules that look at any text. */
export const settingsTextsOf: (project: Project) => InstructionFile[] = oncePer((project) =>
  settingsFilesOf(project).map(({ workspace, file: source, agents }) => {
    const path = workspace.relative(source.real);
    return { path, kind: 'settings', folders: [], agents, source, document: documentOf(source) };
  }),
);
