import { classify } from '../agents/catalog.js';
import { AGENTS_MD_OWNER } from '../agents/ids.js';
import { AGENT_FOLDERS } from '../agents/names.js';
import type { Region } from '../agents/survey.js';
import { oncePer, unique } from '../text/collections.js';
import { childOf, nameOf, parentOf, resolvePath, upwardFrom } from '../workspace/paths.js';
import type { SourceFile } from '../workspace/source.js';
import type { Workspace } from '../workspace/workspace.js';
import { FILE_START, type Report, type Rule } from './rule.js';

const LINKED_FOLDER = /^(?:skills|rules|steering|instructions|commands)$/;

export const brokenSymlink: Rule = {
  id: 'broken-symlink',
  summary: 'A link that leads nowhere, or one that was checked out as a text file.',
  needs: 'project',
  knownBy: 'file',
  check: ({ survey, team }) =>
    survey.regions.flatMap(faultsIn).map(({ path, ...fault }) => {
      const owner = classify(path)?.owner;
      const agents = team.agents.filter((agent) => owner === undefined || owner === AGENTS_MD_OWNER || agent === owner);
      return { ...FILE_START, severity: 'error', file: path, agents, ...fault };
    }),
};

const faultsIn = oncePer((region: Region) =>
  unique([...region.catalog.map(({ path }) => path), ...toolFolderEntries(region)]).flatMap((path) => {
    const fault = faultOf(region.workspace, path);
    return fault ? { path, ...fault } : [];
  }),
);

/** The target, if the file is what git writes for a link where links are off: one path and nothing else. */
export function linkWrittenAsText(file: SourceFile): string | undefined {
  if (file.bytes.length > 300) return undefined;
  return /^(?:[\w./-]+\.mdc?|\.\.?\/[\w./-]+|\.\w+rules)(?=\r?\n?$)/.exec(file.utf8)?.[0];
}

function faultOf(workspace: Workspace, path: string): Pick<Report, 'message' | 'help'> | undefined {
  const absolute = workspace.absolute(path);
  const { kind, real, linkTarget } = workspace.resolve(absolute);
  if (linkTarget === undefined) {
    const file = workspace.read(absolute);
    const target = file && linkWrittenAsText(file);
    if (!target || !workspace.exists(resolvePath(parentOf(absolute), target))) return undefined;
    return {
      message: `this is a link to ${target} that became a text file, so agents get only that name`,
      help: 'set git config core.symlinks true and check it out again, or run: agentbrief bridge --strategy import',
    };
  }
  if (kind === 'loop')
    return { message: `this link to ${linkTarget} leads in a circle`, help: 'point it at a file, or delete it' };
  const target = workspace.relative(real);
  if (
    kind !== 'dangling' ||
    workspace.isIgnored(target) ||
    workspace.isIgnored(`${target}/`) ||
    workspace.index.isSealed(target) ||
    isInstalledByTool(workspace, target)
  )
    return undefined;
  return {
    message: `this link leads to ${target}, which does not exist`,
    help: 'point it at the right place, or delete it',
  };
}

/** Only a tool that fills a folder on each machine writes a .gitignore there that is itself ignored. */
function isInstalledByTool(workspace: Workspace, path: string): boolean {
  const ignoresItsIgnoreFile = (folder: string): boolean =>
    workspace.isIgnored(childOf(folder, '.gitignore')) && !workspace.isIgnored(childOf(folder, '.x'));
  return upwardFrom(path).some((folder) => !workspace.index.has(folder) && ignoresItsIgnoreFile(folder));
}

/** Whole folders of skills and rules are often links, and a broken one leaves no file for the catalog to find. */
const toolFolderEntries = oncePer(({ workspace, folders: homes }: Region): string[] => {
  const { index } = workspace;
  const entriesOf = (folder: string): readonly string[] => index.entriesOf(folder);
  const tools = homes.flatMap((home) =>
    entriesOf(workspace.relative(home)).filter((path) => AGENT_FOLDERS.includes(nameOf(path))),
  );
  const folders = tools.flatMap(entriesOf).filter((path) => LINKED_FOLDER.test(nameOf(path)));
  return [...tools, ...folders, ...folders.flatMap(entriesOf)].filter((path) => index.hasFile(path));
});
