import { oncePerPath } from '../../../agents/common/cache.js';
import { splitLines } from '../../../text/lines.js';
import { childOf, parentOf, resolvePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { readArguments, wordSet } from '../arguments.js';
import { allAbove, fileIn, textAt } from '../manifest-files.js';
import {
  ANY_NAME,
  bestOf,
  type Lookup,
  lookUpIn,
  type Reference,
  type Runner,
  type Tasks,
  taskNamesIn,
} from '../runner.js';

const MANIFESTS = ['justfile', 'Justfile', '.justfile', 'JUSTFILE'];
const VALUE_FLAGS = wordSet('-f --justfile -d --working-directory --shell --color -E --dotenv-path --dotenv-filename');
const RUNNING_FLAGS = wordSet('-n --dry-run -q --quiet -v --verbose --yes --unstable --no-deps');

const RECIPE = /^@?([A-Za-z_][\w-]*)(?![\w-]|\s*:=)(?:\s.*)?:(?!=)/;
const NEEDS_ARGUMENT = /^@?[\w-]+ +[+$]*[\w-]+(?: |:)(?!:?=)/;
const ALIAS = /^alias\s+([\w-]+)\s*:=/;
const IMPORT = /^import(\?)?\s+x?['"](.+?)['"]/;
const MODULE = /^mod\??\s+([\w-]+)(?:\s+x?['"](.+?)['"])?\s*(?:#.*)?$/;
const SETTING = /^(?:set|export)\s+[\w-]+\s*:=/;
const MAX_FILES = 200;

interface Justfile extends Tasks {
  modules: ReadonlySet<string>;
  /** With `set fallback`, just goes on to the justfile above. */
  hasFallback: boolean;
}

/** A module's recipes are named "module::recipe". */
function readJustfile(workspace: Workspace, manifest: string): Justfile {
  const [names, modules, needingArguments] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const patterns: string[] = [];
  const files: { path: string | undefined; prefix: string }[] = [{ path: manifest, prefix: '' }];
  let hasFallback = false;
  for (const [count, { path, prefix }] of files.entries()) {
    const text = path === undefined || count > MAX_FILES ? undefined : textAt(workspace, path);
    if (text === undefined) patterns.push(prefix + ANY_NAME);
    const folder = parentOf(path ?? '');
    for (const line of splitLines(text?.replace(/\\\r?\n/g, ' ') ?? '')) {
      const [, optional, imported] = IMPORT.exec(line) ?? [];
      const [, module, modulePath] = MODULE.exec(line) ?? [];
      const name = ALIAS.exec(line)?.[1] ?? (SETTING.test(line) ? undefined : RECIPE.exec(line)?.[1]);
      if (imported !== undefined) {
        const target = resolvePath(folder, imported);
        if (!optional || workspace.index.has(target)) files.push({ path: target, prefix });
      } else if (module !== undefined) {
        modules.add(prefix + module);
        files.push({ path: moduleFile(workspace, folder, module, modulePath), prefix: `${prefix}${module}::` });
      } else if (name !== undefined) names.add(prefix + name);
      if (name !== undefined && NEEDS_ARGUMENT.test(line)) needingArguments.add(prefix + name);
      hasFallback ||= /^set\s+fallback(?!\s*:=\s*false)/.test(line);
    }
  }
  return { manifest, names, patterns, needingArguments, modules, hasFallback };
}

function moduleFile(workspace: Workspace, folder: string, name: string, given: string | undefined): string | undefined {
  const path = given === undefined ? childOf(folder, name) : resolvePath(folder, given);
  const file = given === undefined ? `${path}.just` : path;
  return workspace.index.hasFile(file) ? file : fileIn(workspace, path, ['mod.just', ...MANIFESTS]);
}

const tasksIn = oncePerPath((workspace, folder): Justfile | undefined => {
  const manifest = fileIn(workspace, folder, MANIFESTS);
  return manifest === undefined ? undefined : readJustfile(workspace, manifest);
});

export const JUST: Runner = {
  programs: ['just'],
  manifests: MANIFESTS,
  tasksIn,
  referencesOf(_program, args): Reference[] {
    const flag = args[0]?.startsWith('-') ? args[0].split('=', 1)[0] : undefined;
    if (flag !== undefined && !VALUE_FLAGS.has(flag) && !RUNNING_FLAGS.has(flag)) return [];
    const [file] = readArguments(args, VALUE_FLAGS, 1).valuesOf('-f', '--justfile');
    const [first, ...rest] = readArguments(args, VALUE_FLAGS).operands.filter((word) => !word.includes('='));
    // Later words are the recipe's arguments, unless the first names a module.
    const [second] = taskNamesIn(rest.slice(0, 1));
    const referenceTo = (name: string, words: string[]): Reference => ({
      noun: 'recipe',
      name,
      lookUp: (workspace, folder) => lookUpRecipe(justfilesFor(workspace, folder, file), words),
    });
    return taskNamesIn([first]).flatMap((name) => [
      referenceTo(name, [name]),
      ...(second === undefined ? [] : [referenceTo(`${name}::${second}`, [name, second])]),
    ]);
  },
};

function justfilesFor(workspace: Workspace, folder: string, file: string | undefined): Justfile[] {
  if (file !== undefined) return [readJustfile(workspace, resolvePath(folder, file))];
  const above = allAbove(tasksIn, workspace, folder);
  const last = above.findIndex(({ hasFallback }) => !hasFallback);
  return last < 0 ? above : above.slice(0, last + 1);
}

function lookUpRecipe(justfiles: readonly Justfile[], words: readonly string[]): Lookup {
  const [first = ''] = words;
  const name = words.join('::');
  if (words.length > 1 && !justfiles.some(({ modules }) => modules.has(first))) return 'unknown';
  if (justfiles.length === 0) return { known: [] };
  return bestOf(justfiles.map((justfile) => (justfile.modules.has(name) ? 'found' : lookUpIn(justfile, name))));
}
