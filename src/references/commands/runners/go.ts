import { oncePerPath } from '../../../agents/common/cache.js';
import { childOf, isInside, nameOf, relativePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { readArguments, wordSet } from '../arguments.js';
import { fileIn, foldersHolding, nearest, textAt } from '../manifest-files.js';
import { isLiteralName } from '../names.js';
import { ANY_NAME, type Lookup, lookUpIn, type Reference, type Runner, type Tasks, taskNamesIn } from '../runner.js';

const BUILDING = wordSet('run build test vet install generate');
const VALUE_FLAGS = wordSet(`-C -o -run -skip -bench -fuzz -tags -ldflags -gcflags -count -timeout -coverprofile
  -coverpkg -p -parallel -mod -modfile -exec`);
const BUILT_IN_TOOLS = wordSet(`addr2line asm buildid cgo compile covdata cover dist distpack doc fix link nm objdump
  pack pprof preprofile test2json trace vet`);

/** Its tasks are its `tool` directives. */
interface GoModule extends Tasks {
  folder: string;
  path: string | undefined;
}

const moduleIn = oncePerPath((workspace, folder): GoModule | undefined => {
  const manifest = fileIn(workspace, folder, ['go.mod']);
  if (manifest === undefined) return undefined;
  const text = (textAt(workspace, manifest) ?? '').replace(/\/\/.*/g, '');
  const directives = [...text.matchAll(/^tool[ \t]*(?:\(([^()]*)\)|(\S+))/gm)];
  const tools = directives.flatMap(([, block, single]) => (block ?? single ?? '').match(/\S+/g) ?? []);
  const names = new Set(tools.map((tool) => nameOf(tool.replace(/\/v\d+$/, ''))));
  // Tools need Go 1.24, so a file without its `go` line is not the one that declares them.
  const patterns = /^go\s/m.test(text) ? [] : [ANY_NAME];
  return { manifest, names, patterns, folder, path: /^module\s+"?([^\s"]+)/m.exec(text)?.[1] };
});

export const GO: Runner = {
  programs: ['go'],
  manifests: ['go.mod'],
  tasksIn: moduleIn,
  referencesOf(_program, args): Reference[] {
    const { operands, has, valuesOf } = readArguments(
      args,
      VALUE_FLAGS,
      ['run', 'tool'].includes(args[0] ?? '') ? 2 : undefined,
    );
    const [command = '', ...rest] = operands;
    const directory = valuesOf('-C').at(-1);
    if (command === 'tool' && !has('-modfile')) {
      return taskNamesIn(rest)
        .filter((name) => !BUILT_IN_TOOLS.has(name))
        .map((name) => ({
          noun: 'tool',
          name,
          directory,
          lookUp: (workspace, folder) => lookUpTool(workspace, folder, name),
        }));
    }
    // A package that is given as a relative path is a path, and `stale-path` judges it.
    const importPaths = rest
      .map((word) => word.replace(/\/\.\.\.$/, ''))
      .filter((word) => isLiteralName(word) && /^[^@]+\/[^@]+$/.test(word));
    if (!BUILDING.has(command)) return [];
    return importPaths.map((name) => ({
      noun: 'package',
      name,
      isPinned: true,
      lookUp: (workspace) => lookUpPackage(workspace, name),
    }));
  },
};

function lookUpTool(workspace: Workspace, folder: string, name: string): Lookup {
  // In a Go workspace, the tools of every module are at hand.
  if (workspace.index.named('go.work').length > 0) return 'unknown';
  return lookUpIn(nearest(moduleIn, workspace, folder), name);
}

function lookUpPackage(workspace: Workspace, importPath: string): Lookup {
  const modules = foldersHolding(workspace, ['go.mod']).flatMap((folder) => moduleIn(workspace, folder) ?? []);
  const owners = modules.filter(({ path }) => path !== undefined && isInside(importPath, path));
  const folders = owners.map(({ folder, path = '' }) => childOf(folder, relativePath(path, importPath)));
  if (folders.some((folder) => workspace.index.has(folder))) return 'found';
  const isHidden = folders.some((folder) => workspace.index.isSealed(folder) || workspace.isIgnored(`${folder}/`));
  return owners.length === 0 || isHidden ? 'unknown' : { manifest: owners[0]?.manifest, known: [] };
}
