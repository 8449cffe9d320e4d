import { oncePerPath } from '../../../agents/common/cache.js';
import { fieldAt, stringsIn } from '../../../document/data.js';
import { parseYaml } from '../../../document/yaml.js';
import { parentOf, resolvePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { readArguments, wordSet } from '../arguments.js';
import { entriesAt, fieldsAt, fileIn, nearest, stringAt } from '../manifest-files.js';
import { ANY_NAME, leadingTaskNamesIn, lookUpIn, type Reference, type Runner, type Tasks } from '../runner.js';

const MANIFESTS = ['yml', 'yaml', 'dist.yml', 'dist.yaml'].flatMap((ending) => [
  `Taskfile.${ending}`,
  `taskfile.${ending}`,
]);
const VALUE_FLAGS = wordSet('-d --dir -t --taskfile -o --output -C --concurrency -I --interval --sort --completion');
// Includes of includes multiply.
const MAX_NAMES = 20_000;

/** The names in each Taskfile, with those of its includes. One that cannot be read may define any. */
function namesIn(workspace: Workspace, path: string, known: Map<string, string[]>): string[] {
  const cached = known.get(path);
  if (cached) return cached;
  known.set(path, [ANY_NAME]);
  const file = workspace.index.hasFile(path) ? path : fileIn(workspace, path, MANIFESTS);
  const fields = file === undefined ? undefined : fieldsAt(workspace, file, parseYaml);
  if (file === undefined || !fields) return [ANY_NAME];

  // An internal task cannot be run from the command line.
  const own = entriesAt(fields, 'tasks')
    .filter(([, task]) => fieldAt(task, 'internal') !== true)
    .flatMap(([name, task]) => [name, ...stringsIn(fieldAt(task, 'aliases'))]);
  const included = entriesAt(fields, 'includes').flatMap(([namespace, include]) => {
    const target = typeof include === 'string' ? include : (stringAt(include, 'taskfile') ?? '');
    const excluded = stringsIn(fieldAt(include, 'excludes'));
    const names = namesIn(workspace, resolvePath(parentOf(file), target), known).filter(
      (name) => !excluded.includes(name),
    );
    if (fieldAt(include, 'flatten') === true) return names;
    return [namespace, ...stringsIn(fieldAt(include, 'aliases'))].flatMap((prefix) => [
      ...names.map((name) => `${prefix}:${name}`),
      ...(names.includes('default') || names.includes(ANY_NAME) ? [prefix] : []),
    ]);
  });
  const names = own.length + included.length > MAX_NAMES ? [ANY_NAME] : [...own, ...included];
  known.set(path, names);
  return names;
}

function readTaskfile(workspace: Workspace, manifest: string): Tasks {
  const all = namesIn(workspace, manifest, new Map());
  const isPattern = (name: string): boolean => name.includes(ANY_NAME);
  return { manifest, names: new Set(all.filter((name) => !isPattern(name))), patterns: all.filter(isPattern) };
}

const tasksIn = oncePerPath((workspace, folder): Tasks | undefined => {
  const manifest = fileIn(workspace, folder, MANIFESTS);
  return manifest === undefined ? undefined : readTaskfile(workspace, manifest);
});

export const TASK: Runner = {
  programs: ['task'],
  manifests: MANIFESTS,
  tasksIn,
  referencesOf(_program, args): Reference[] {
    const { operands, has, valuesOf } = readArguments(args, VALUE_FLAGS);
    if (has('-g', '--global', '-i', '--init', '-l', '--list', '-a', '--list-all')) return [];
    const [file] = valuesOf('-t', '--taskfile');
    return leadingTaskNamesIn(operands).map((name) => ({
      noun: 'task',
      name,
      directory: valuesOf('-d', '--dir').at(-1),
      lookUp: (workspace, folder) =>
        lookUpIn(file ? readTaskfile(workspace, resolvePath(folder, file)) : nearest(tasksIn, workspace, folder), name),
    }));
  },
};
