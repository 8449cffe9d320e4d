import { oncePerPath } from '../../../agents/common/cache.js';
import { fieldAt, stringsIn } from '../../../document/data.js';
import { parseToml } from '../../../document/toml.js';
import { childOf, resolvePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { readArguments, wordSet } from '../arguments.js';
import { allAbove, entriesAt, fieldsAt, textAt } from '../manifest-files.js';
import { isScriptLike } from '../names.js';
import { ANY_NAME, bestOf, lookUpIn, type Reference, type Runner, type Tasks, taskNamesIn } from '../runner.js';

const CONFIG_FOLDERS = ['mise', '.mise', '.config/mise', '.config/mise/conf.d'];
const TASK_FOLDERS = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks'];
const CONFIG_NAME = /^\.?mise(?:\.[\w.-]+)?\.toml$/;
const VALUE_FLAGS = wordSet('-C --cd -E --env -j --jobs -o --output -s --shell -t --tool --timeout');
/** Those of mise's own commands that sound like tasks. */
const BUILT_INS = wordSet('fmt watch generate');

function configFilesIn({ index }: Workspace, folder: string): string[] {
  const filesIn = (inner: string, pattern: RegExp): string[] => {
    const parent = childOf(folder, inner);
    return [...index.childrenOf(parent)].filter((name) => pattern.test(name)).map((name) => childOf(parent, name));
  };
  return [
    ...filesIn('', CONFIG_NAME).sort((a, b) => a.length - b.length),
    ...filesIn('.config', CONFIG_NAME),
    ...CONFIG_FOLDERS.flatMap((inner) => filesIn(inner, /\.toml$/)),
  ];
}

function namesInTable(table: unknown): string[] {
  return entriesAt(table).flatMap(([name, task]) => [name, ...stringsIn(fieldAt(task, 'alias'))]);
}

/** The tasks of a TOML file, a script, or a folder of them: test/unit.sh is "test:unit". */
function namesAt(workspace: Workspace, path: string, name: string): string[] {
  if (workspace.index.hasFolder(path)) {
    return [...workspace.index.childrenOf(path)].flatMap((child) =>
      namesAt(workspace, childOf(path, child), child === '_default' ? name : name ? `${name}:${child}` : child),
    );
  }
  if (path.endsWith('.toml')) {
    const fields = fieldsAt(workspace, path, parseToml);
    return fields ? namesInTable(fields) : [ANY_NAME];
  }
  if (name === '') return [ANY_NAME];
  const header = /^(?:#|\/\/) ?\[?MISE\]? +(alias(?:es)? *=.*)$/im.exec(textAt(workspace, path) ?? '')?.[1];
  const aliases = Object.values(parseToml(header ?? '').value ?? {}).flatMap(stringsIn);
  return [name.replace(/\.\w+$/, ''), name, ...aliases];
}

const tasksIn = oncePerPath((workspace, folder): Tasks | undefined => {
  const configs = configFilesIn(workspace, folder);
  const taskFolders = TASK_FOLDERS.map((name) => childOf(folder, name)).filter((path) =>
    workspace.index.hasFolder(path),
  );
  const manifest = configs[0] ?? taskFolders[0];
  if (manifest === undefined) return undefined;
  const all = taskFolders.flatMap((path) => namesAt(workspace, path, ''));
  for (const config of configs) {
    const fields = fieldsAt(workspace, config, parseToml);
    all.push(...(fields ? namesInTable(fields.tasks) : [ANY_NAME]));
    for (const include of stringsIn(fieldAt(fields, 'task_config', 'includes'))) {
      if (!TASK_FOLDERS.includes(include)) all.push(...namesAt(workspace, resolvePath(folder, include), ''));
    }
  }
  const names = new Set(all);
  return { manifest, names, patterns: names.delete(ANY_NAME) ? [ANY_NAME] : [] };
});

export const MISE: Runner = {
  programs: ['mise'],
  manifests: ['mise.toml', '.mise.toml'],
  tasksIn,
  referencesOf(_program, args): Reference[] {
    const { operands } = readArguments(args, VALUE_FLAGS);
    const words = operands[0] === 'tasks' && operands[1] === 'run' ? operands.slice(1) : operands;
    const [first = '', second] = words;
    const isExplicit = first === 'run' || first === 'r';
    if (!isExplicit && (!isScriptLike(first) || BUILT_INS.has(first))) return [];
    const further = words.filter((_word, i) => words[i - 1] === ':::');
    const directory = readArguments(args, VALUE_FLAGS, isExplicit ? 2 : 1)
      .valuesOf('-C', '--cd')
      .at(-1);
    return taskNamesIn([isExplicit ? second : first, ...further]).map((name) => ({
      noun: 'task',
      name,
      directory,
      lookUp: (workspace, folder) => {
        const above = allAbove(tasksIn, workspace, folder);
        return above.length > 0 ? bestOf(above.map((tasks) => lookUpIn(tasks, name))) : { known: [] };
      },
    }));
  },
};
