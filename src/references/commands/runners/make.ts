import { oncePerPath } from '../../../agents/common/cache.js';
import { resolvePath, upwardFrom } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { readArguments, wordSet } from '../arguments.js';
import { fileIn } from '../manifest-files.js';

import { type Lookup, leadingTaskNamesIn, lookUpIn, type Reference, type Runner, type Tasks } from '../runner.js';
import { readMakefile } from './makefile.js';

const MANIFESTS = ['Makefile', 'GNUmakefile', 'makefile'];
const GENERATORS = [
  'CMakeLists.txt',
  'configure',
  'configure.ac',
  'Makefile.am',
  'Makefile.in',
  'Makefile.PL',
  'config.m4',
];
const VALUE_FLAGS = wordSet('-C --directory -f --file --makefile -I --include-dir -o -W');

const tasksIn = oncePerPath((workspace, folder): Tasks | undefined => {
  const manifest = fileIn(workspace, folder, ['GNUmakefile', 'makefile', 'Makefile']);
  return manifest === undefined ? undefined : readMakefile(workspace, manifest, folder);
});

export const MAKE: Runner = {
  programs: ['make'],
  manifests: MANIFESTS,
  tasksIn,
  referencesOf(_program, args): Reference[] {
    const { operands, valuesOf } = readArguments(args, VALUE_FLAGS);
    const [file] = valuesOf('-f', '--file', '--makefile');
    return leadingTaskNamesIn(operands).map((name) => ({
      noun: 'target',
      name,
      isPinned: file !== undefined,
      directory: valuesOf('-C', '--directory').join('/') || undefined,
      lookUp: (workspace, folder) => lookUpTarget(workspace, folder, file, name),
    }));
  },
};

function lookUpTarget(workspace: Workspace, folder: string, file: string | undefined, name: string): Lookup {
  if (file !== undefined) {
    const path = resolvePath(folder, file);
    return workspace.index.hasFile(path) ? lookUpIn(readMakefile(workspace, path, folder), name) : 'unknown';
  }
  const tasks = tasksIn(workspace, folder);
  if (!tasks && upwardFrom(folder).some((above) => fileIn(workspace, above, GENERATORS))) return 'unknown';
  // Built-in rules make a program or an object file from the source of the same name.
  const stem = name.replace(/\.o$/, '');
  if (fileIn(workspace, folder, [`${stem}.c`, `${stem}.cc`, `${stem}.cpp`])) return 'found';
  return lookUpIn(tasks, name);
}
