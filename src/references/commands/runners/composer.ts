import { oncePerPath } from '../../../agents/common/cache.js';
import { stringsIn } from '../../../document/data.js';
import { parseJson } from '../../../document/json.js';
import { readArguments, wordSet } from '../arguments.js';
import { entriesAt, fieldsAt, fileIn, keysAt, nearest } from '../manifest-files.js';
import { isScriptLike } from '../names.js';
import { ANY_NAME, type Lookup, lookUpIn, type Reference, type Runner, type Tasks, taskNamesIn } from '../runner.js';

const VALUE_FLAGS = wordSet('-d --working-dir --timeout');
// With the commands of the most used plugins.
const BUILT_INS = wordSet(`about archive audit browse home bump check-platform-reqs clear-cache clearcache cc completion
  config create-project depends why diagnose dump-autoload dumpautoload exec fund global help init install licenses list
  outdated prohibits why-not reinstall remove rm uninstall repository require search self-update selfupdate show info
  status suggests update upgrade validate normalize bin recipes dump-env sync-recipes unused`);

interface ComposerProject extends Tasks {
  plugins: string[];
}

const tasksIn = oncePerPath((workspace, folder): ComposerProject | undefined => {
  const manifest = fileIn(workspace, folder, ['composer.json']);
  if (manifest === undefined) return undefined;
  const fields = fieldsAt(workspace, manifest, parseJson);
  const aliases = entriesAt(fields, 'scripts-aliases').flatMap(([, names]) => stringsIn(names));
  const names = new Set([...keysAt(fields, 'scripts'), ...aliases]);
  return { manifest, names, patterns: fields ? [] : [ANY_NAME], plugins: keysAt(fields, 'config', 'allow-plugins') };
});

export const COMPOSER: Runner = {
  programs: ['composer'],
  manifests: ['composer.json'],
  tasksIn,
  referencesOf(_program, args): Reference[] {
    const { operands, valuesOf } = readArguments(args, VALUE_FLAGS);
    const [first = '', second] = operands;
    const isExplicit = first === 'run' || first === 'run-script';
    if (!isExplicit && abbreviates(first, BUILT_INS)) return [];
    return taskNamesIn([isExplicit ? second : first]).map((name) => ({
      noun: 'script',
      name,
      directory: valuesOf('-d', '--working-dir').at(-1),
      lookUp: (workspace, folder) => {
        const project = nearest(tasksIn, workspace, folder);
        return isExplicit ? lookUpIn(project, name) : lookUpShorthand(project, name);
      },
    }));
  },
};

function lookUpShorthand(project: ComposerProject | undefined, name: string): Lookup {
  const lookup = lookUpIn(project, name);
  if (!project || typeof lookup === 'string') return lookup;
  const [stem = ''] = name.split(/[-:]/);
  const mayBePlugin = !isScriptLike(stem) && project.plugins.some((plugin) => plugin.includes(stem));
  if (mayBePlugin || abbreviates(name, project.names)) return 'unknown';
  return { ...lookup, mayBeProgram: !isScriptLike(stem) };
}

/** Composer accepts the beginning of a command's name. */
function abbreviates(word: string, names: Iterable<string>): boolean {
  return [...names].some((name) => name.startsWith(word) && !name.includes(':', word.length));
}
