// Where moved text is written, and why it sometimes cannot go there.

import { isSample } from '../../agents/catalog.js';
import { takesDelivery } from '../../agents/hook-delivery/installed.js';
import type { AgentId } from '../../agents/ids.js';
import { folderOf, type InstructionFile, PAGES_FOLDER } from '../../agents/instruction-files.js';
import { INSTRUCTION_NAMES } from '../../agents/names.js';
import { AGENTS } from '../../agents/registry.js';
import { listed } from '../../text/words.js';
import { childOf, isInside, nameOf, parentOf, relativePath, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isLeftAlone } from '../bridge/sources.js';
import type { Destination } from './moves.js';
import { agentsWithoutScopedRules, scopedFormsFor } from './scoped-forms.js';
import { skillPathsFor } from './skill-files.js';

/** A skill's folder is that skill's, and fixtures and templates are not read as the team's instructions. */
export function canHoldInstructions({ index }: Workspace, folder: string): boolean {
  if (folder === '' || /(?:^|\/)\./.test(folder) || !index.hasFolder(folder) || index.isSealed(folder)) return false;
  return !isSample(folder) && !isInSkill(index, folder);
}

/** Or is the folder of skills itself. */
function isInSkill(index: Workspace['index'], folder: string): boolean {
  const below = nameOf(folder) === 'skills' ? index.entriesOf(folder) : [];
  return [...upwardFrom(folder), ...below].some((each) => each !== '' && index.hasFile(childOf(each, 'SKILL.md')));
}

/** The file of a folder that the readers of `source` read too: its AGENTS.md, or its CLAUDE.md for a CLAUDE.md. */
export function nestedFileOf(workspace: Workspace, source: InstructionFile, folder: string): string | undefined {
  const name = INSTRUCTION_NAMES.find(
    (each) => workspace.read(workspace.absolute(childOf(folderOf(source), each))) === source.source,
  );
  return name?.endsWith('.md') ? childOf(folder, name) : undefined;
}

export function pagePathOf(source: InstructionFile, name: string): string {
  // Where letter case does not count, a page named agents.md would be loaded.
  const isReserved = INSTRUCTION_NAMES.some((each) => each.toLowerCase() === `${name}.md`);
  return childOf(folderOf(source), `${PAGES_FOLDER}/${name}${isReserved ? '-notes' : ''}.md`);
}

/** A nested file's label is from the root, because not every agent is told which folder a text came from. */
export function pointerTo(source: InstructionFile, page: string, when: string): string {
  const target = encodeURI(relativePath(parentOf(source.path), page)).replace(/[()]/g, '\\$&');
  return `Read [\`${folderOf(source) === '' ? nameOf(page) : page}\`](${target}) when ${when}.`;
}

/** A clause that says why some of the team would lose text that moved there. */
export function obstacleTo(workspace: Workspace, source: InstructionFile, to: Destination): string | undefined {
  const ignored = (paths: readonly string[]): string | undefined => {
    const reals = paths.map((path) => workspace.relative(workspace.resolve(workspace.absolute(path)).real));
    const path = [...paths, ...reals].find((each) => !workspace.index.hasFile(each) && workspace.isIgnored(each));
    return path && `git ignores ${path}`;
  };
  const { agents } = source;
  if (to.kind === 'page') return ignored([pagePathOf(source, to.name)]);
  if (to.kind === 'skill') {
    const paths = skillPathsFor(workspace, agents, to.name);
    const lacking = agents.filter((agent) => AGENTS[agent].skillFolders.length === 0);
    return lacking.length > 0 || agents.length === 0 ? noneIn('skills', lacking) : ignored(paths);
  }
  if (to.kind === 'rule') {
    const lacking = agentsWithoutScopedRules(workspace, agents);
    const hint = lacking.length > 0 && lacking.every(takesDelivery) ? ' without "agentbrief bridge --hooks"' : '';
    if (lacking.length > 0 || agents.length === 0) return noneIn('scoped rules', lacking) + hint;
    if (folderOf(source) !== '') return `a scoped rule would reach beyond ${folderOf(source)}/`;
    return ignored(scopedFormsFor(agents).map(({ pathOf }) => pathOf(to.name)));
  }
  const { index } = workspace;
  const [{ folder }, home] = [to, folderOf(source)];
  if (folder === home || !isInside(folder, home) || !index.hasFolder(folder) || index.isSealed(folder))
    return `"${folder}" is no folder below ${home === '' ? "the repository's root" : `${home}/`}`;
  if (isInSkill(index, folder)) return `${folder}/ belongs to a skill`;
  const path = nestedFileOf(workspace, source, folder);
  if (path === undefined) return `a folder has no file like ${nameOf(source.path)}`;
  if (workspace.read(workspace.absolute(path)) === source.source) return `${path} is the same file under another name`;
  const isBridged = INSTRUCTION_NAMES.some((name) => name !== nameOf(path) && index.hasFile(childOf(home, name)));
  if (isBridged && isLeftAlone(workspace, path))
    return `${path} would get no bridge, as samples and ignored files do not`;
  const override = path.replace(/\.md$/, '.override.md');
  return index.hasFile(override) ? `${override} is read in place of ${path}` : ignored([path]);
}

function noneIn(what: string, agents: readonly AgentId[]): string {
  return `there are no ${what} in ${listed(agents) || 'this team'}`;
}
