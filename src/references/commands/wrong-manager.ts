import type { InstructionFile } from '../../agents/instruction-files.js';
import { fieldAt } from '../../document/data.js';
import { parseYaml } from '../../document/yaml.js';
import { oncePer } from '../../text/collections.js';
import { resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isPortable } from '../audience.js';
import { referencesOf } from '../extract.js';
import { projectFoldersOf } from './definitions.js';
import { entriesAt, fieldsAt, stringAt, textAt } from './manifest-files.js';
import type { CommandMention } from './mentions.js';
import { type Fault, quoted } from './missing-names.js';
import { managersFor, managerUseOf } from './package-managers.js';
import { packagesOf } from './runners/node-packages.js';
import { parseShell } from './shell.js';
import { folderNamer, startFoldersOf, wordsNear } from './start-folders.js';
import { isForAnotherRepository, stanceOf } from './wording.js';

/** A command that uses another package manager than the project's. */
export function wrongManagerOf(
  workspace: Workspace,
  file: InstructionFile,
  mention: CommandMention,
): Fault | undefined {
  const { program } = mention;
  // A skill often covers several kinds of project.
  const use = isPortable(file) ? undefined : managerUseOf(program, mention.args);
  if (!use) return undefined;
  const { folders, isPinned } = startFoldersOf(workspace, file.folders, mention, use.directory);
  const managersIn = (folder: string): string[] =>
    managersFor(workspace, folder, program).map((manager) => manager.program);
  const right = folders[0] === undefined ? undefined : managersFor(workspace, folders[0], program)[0];
  if (!right || right.program === program || folders.some((folder) => managersIn(folder).includes(program)))
    return undefined;
  if (stanceOf(file.document, mention) !== 'instruction' || isOneOfSeveral(file, mention, right.program))
    return undefined;
  if (isForAnotherRepository(file.document, mention)) return undefined;
  // "npm install our-package" is what the project's users type.
  if (use.packages.some((name) => packagesOf(workspace).some((own) => own.name && name.startsWith(own.name))))
    return undefined;
  if (!isPinned) {
    const named = projectFoldersOf(workspace, program).filter(folderNamer(wordsNear(file.document, mention)));
    if (named.some((folder) => managersIn(folder).includes(program))) return undefined;
  }
  const isHarmless = use.action === 'run' && program === 'npm';
  const isSameProject = (folder: string): boolean =>
    managersFor(workspace, folder, program)[0]?.evidence === right.evidence;
  if (isHarmless && foldersRunWithNpm(workspace).some(isSameProject)) return undefined;
  return {
    severity: isHarmless ? 'hint' : 'warning',
    message: `${quoted(file, mention)} uses ${program}, but ${right.evidence} shows that this project uses ${right.program}`,
    help: `write the command for ${right.program}`,
  };
}

/** Where the project's own workflows run a script with npm. */
const foldersRunWithNpm = oncePer((workspace: Workspace): string[] => {
  const FOLDER = 'working-directory';
  const workflows = workspace.index
    .entriesOf('.github/workflows')
    .filter((path) => /\.ya?ml$/.test(path) && textAt(workspace, path)?.includes('npm '))
    .map((path) => fieldsAt(workspace, path, parseYaml));
  const foldersOf = (step: unknown, usual: string): string[] =>
    parseShell(stringAt(step, 'run') ?? '').flatMap(({ program, args, moves }) => {
      const use = program === 'npm' ? managerUseOf(program, args) : undefined;
      const steps = [stringAt(step, FOLDER) ?? usual, ...moves, use?.directory ?? '.'];
      return use?.action === 'run' ? steps.reduce((folder, move) => resolvePath(folder, move), '') : [];
    });
  const folders = workflows.flatMap((workflow) =>
    entriesAt(workflow, 'jobs').flatMap(([, job]) => {
      const usual = stringAt(job, 'defaults', 'run', FOLDER) ?? stringAt(workflow, 'defaults', 'run', FOLDER) ?? '.';
      return [fieldAt(job, 'steps')].flat().flatMap((step) => foldersOf(step, usual));
    }),
  );
  return folders.filter((folder) => folder === '' || workspace.index.hasFolder(folder));
});

/** "npm install, or pnpm install" leaves the choice to the reader. */
function isOneOfSeveral({ document }: InstructionFile, mention: CommandMention, right: string): boolean {
  const meaningOf = ({ program, args }: CommandMention): string => {
    const use = managerUseOf(program, args);
    return use?.action === 'install' ? use.action : args.filter((word) => word !== 'run').join(' ');
  };
  return referencesOf(document).commands.some(
    (other) => other.block === mention.block && other.program === right && meaningOf(other) === meaningOf(mention),
  );
}
