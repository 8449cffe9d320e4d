// The project's own programs and scripts, whose flags and subcommands its code must declare.
import { fieldAt } from '../../document/data.js';
import { oncePer } from '../../text/collections.js';
import { nameOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { foldersHolding, keysAt, stringAt, textAt } from '../commands/manifest-files.js';
import { crateIn } from '../commands/runners/cargo.js';
import { packagesOf } from '../commands/runners/node-packages.js';
import { pythonProjectIn } from '../commands/runners/python-projects.js';

export const ownProgramsOf: (workspace: Workspace) => ReadonlySet<string> = oncePer((workspace) => {
  const { index } = workspace;
  const ofNode = packagesOf(workspace).flatMap(({ name = '', fields }) =>
    stringAt(fields, 'bin') ? nameOf(name) : keysAt(fields, 'bin'),
  );
  const ofPython = foldersHolding(workspace, ['pyproject.toml']).flatMap((folder) => [
    ...(pythonProjectIn(workspace, folder)?.names ?? []),
  ]);
  const ofRust = foldersHolding(workspace, ['Cargo.toml']).flatMap((folder) => {
    const crate = crateIn(workspace, folder);
    return [crate?.name, ...[fieldAt(crate?.fields, 'bin')].flat().map((bin) => stringAt(bin, 'name'))];
  });
  const module = /^module\s+(\S+?)(?:\/v\d+)?\s*$/m.exec(textAt(workspace, 'go.mod') ?? '')?.[1];
  const ofGo = foldersHolding(workspace, ['main.go']).map((folder) => nameOf(folder || (module ?? '')));
  const ofFolders = ['bin', 'exe'].flatMap((folder) => [...index.childrenOf(folder)]);
  return new Set([...ofNode, ...ofPython, ...ofRust, ...ofGo, ...ofFolders].filter((name) => name !== undefined));
});

const DECLARES_FLAGS =
  /\badd_argument\(|\bparseArgs\(|\.(?:option|requiredOption)\(|^\s*(?:-\w\s*\|\s*)?--[a-z-]+(?:=\*)?\)/m;
// It hands on what it does not know, or lets other code or data declare flags.
const TAKES_ANY =
  /parse_known_args|REMAINDER|allowUnknownOption|ignore_unknown_options|strict:\s*false|\$[@*]|\$\{@|\+=\(\s*"?\$|="\$\w+ \$1"|parents=|[(,]\s*(?:parser|program|ap|p)\s*[,)]|f["']--|["']--["'] *[+%]|`--\$|add_argument\(\s*[^\s"']|options(?::\s*[\w.]+)?\s*[,}]|\{\s*\.\.\.|^\s*(?:source|\.) /m;

/** Whether a script lists the flags that it takes, and this is not among them. */
export function lacksFlag(script: string, flag: string): boolean {
  if (!DECLARES_FLAGS.test(script) || TAKES_ANY.test(script) || /^--(?:help|version)$/.test(flag)) return false;
  const bare = flag.replace(/^--(?:no-)?/, '');
  const spelling = bare.includes('-') ? bare.replaceAll('-', '[-_]?') : `(?:--|["'\`])${bare}|\\b${bare}\\s*:`;
  return !new RegExp(spelling, 'i').test(script);
}

/** The flags that a script spells out. */
export function flagsOf(script: string): string[] {
  const matches = [...script.matchAll(/(?<![\w-])--([a-z][a-z\d-]+)|["']?([a-z][a-z\d-]+)["']?:\s*\{\s*type:/g)];
  return [...new Set(matches.map(([, dashed, key]) => `--${dashed ?? key}`))];
}
