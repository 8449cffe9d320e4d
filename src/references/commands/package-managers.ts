import { oncePerPath } from '../../agents/common/cache.js';
import { fieldAt } from '../../document/data.js';
import { oncePer } from '../../text/collections.js';
import { childOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { readArguments, wordSet } from './arguments.js';
import { type FolderReader, fileIn, nearest, stringAt } from './manifest-files.js';
import { packageIn } from './runners/node-packages.js';
import { pythonProjectIn } from './runners/python-projects.js';

/** A package manager that a folder uses, and the file that shows it. */
export interface PackageManager {
  program: string;
  evidence: string;
}

const NODE_LOCK_FILES: Record<string, string[]> = {
  pnpm: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};
const PYTHON_LOCK_FILES: Record<string, string[]> = { uv: ['uv.lock'], poetry: ['poetry.lock'] };

function byLockFiles(workspace: Workspace, folder: string, lockFiles: Record<string, string[]>): PackageManager[] {
  const managers: PackageManager[] = [];
  for (const [program, names] of Object.entries(lockFiles)) {
    const evidence = fileIn(workspace, folder, names);
    if (evidence !== undefined) managers.push({ program, evidence });
  }
  return managers;
}

const nodeManagersIn = oncePerPath((workspace, folder): PackageManager[] | undefined => {
  const fields = packageIn(workspace, folder)?.fields;
  const declared = stringAt(fields, 'packageManager') ?? stringAt(fields, 'devEngines', 'packageManager', 'name');
  const program = declared?.split('@', 1)[0] ?? '';
  if (Object.hasOwn(NODE_LOCK_FILES, program)) return [{ program, evidence: childOf(folder, 'package.json') }];
  const managers = byLockFiles(workspace, folder, NODE_LOCK_FILES);
  return managers.length > 0 ? managers : undefined;
});

const pythonManagersIn = oncePerPath((workspace, folder): PackageManager[] | undefined => {
  const project = pythonProjectIn(workspace, folder);
  const configured = Object.keys(PYTHON_LOCK_FILES)
    .filter((program) => fieldAt(project?.fields, 'tool', program) !== undefined)
    .map((program) => ({ program, evidence: project?.manifest ?? '' }));
  const managers = [...byLockFiles(workspace, folder, PYTHON_LOCK_FILES), ...configured];
  return managers.length > 0 ? managers : undefined;
});

/** The managers that a folder uses for the language of `program`, the likeliest first. None when nothing shows it. */
export function managersFor(workspace: Workspace, folder: string, program: string): PackageManager[] {
  const read: FolderReader<PackageManager[] | undefined> = Object.hasOwn(NODE_LOCK_FILES, program)
    ? nodeManagersIn
    : pythonManagersIn;
  return nearest(read, workspace, folder) ?? [];
}

const INSTALLING = wordSet('install i ci add remove uninstall rm sync lock');
const VALUE_FLAGS = wordSet('--cwd --prefix -C --dir --directory --project --filter -F --workspace');

// Equal commands share their list of arguments.
const argumentsOf = oncePer((args: readonly string[]) => readArguments(args, VALUE_FLAGS));

export interface ManagerUse {
  /** Installing writes a lock file, so the wrong manager does harm. Running a script mostly works with any. */
  action: 'install' | 'run';
  /** The packages that it adds or removes. */
  packages: string[];
  directory: string | undefined;
}

/** How a command uses a package manager on the project. Nothing for global installs, publishing and the like. */
export function managerUseOf(program: string, args: readonly string[]): ManagerUse | undefined {
  if (!Object.hasOwn(NODE_LOCK_FILES, program) && !Object.hasOwn(PYTHON_LOCK_FILES, program)) return undefined;
  const { operands, has, valuesOf } = argumentsOf(args);
  const [command = '', ...packages] = operands;
  if (has('-g', '--global', '--location', '--script', '--no-project', '--with')) return undefined;
  const directory = valuesOf('--cwd', '--prefix', '-C', '--dir', '--directory', '--project').at(-1);
  if (INSTALLING.has(command)) return { action: 'install', packages, directory };
  // Bun and uv also run single files, whatever manages the project.
  const runsScript = ['run', 'test', 'start'].includes(command) && program !== 'bun' && program !== 'uv';
  return runsScript ? { action: 'run', packages: [], directory } : undefined;
}
