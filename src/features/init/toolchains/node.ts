import { fileIn, stringAt, textAt } from '../../../references/commands/manifest-files.js';
import { managersFor } from '../../../references/commands/package-managers.js';
import {
  dependenciesOf,
  membersOf,
  type NodePackage,
  packageIn,
} from '../../../references/commands/runners/node-packages.js';
import { childOf, upwardFrom } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { gatedTasks, generic, type Offered, type Toolchain, tasksByJob } from '../toolchain.js';

const WORKFLOWS = '.github/workflows';
const EXECUTORS: Record<string, string> = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx' };
/** What `npm init` writes, and other scripts that only say that there is nothing to run. */
const STUB_SCRIPT = /^\s*(?:echo\s[^&|;]*(?:(?:&&|;)\s*exit \d)?|exit \d)?\s*$/;

export const NODE: Toolchain = {
  manifests: ['package.json'],
  commandsIn(workspace, folder): Offered[] {
    const found = packageIn(workspace, folder);
    if (!found?.fields) return [];
    const manager = managerOf(workspace, folder);
    const isReal = (name: string): boolean => !STUB_SCRIPT.test(stringAt(found.fields, 'scripts', name) ?? '');
    const scripts = tasksByJob(new Set([...found.names].filter(isReal)), (name) => lineOf(manager, name));
    const tools = toolsOf(workspace, found, executorOf(workspace, folder));
    const isInstalledHere =
      !isMember(workspace, folder) && (scripts.length + tools.length > 0 || membersOf(workspace, folder));
    return [...(isInstalledHere ? [{ job: 'Set up' as const, line: `${manager} install` }] : []), ...scripts, ...tools];
  },
  gatedIn: (workspace, folder) =>
    gatedTasks(packageIn(workspace, folder)?.names ?? [], (name) => lineOf(managerOf(workspace, folder), name)),
  // A root with a test script runs its members' tests. Without one, the members' own commands are all there is.
  isPartOf: (workspace, folder, above) =>
    isMember(workspace, folder) && Boolean(packageIn(workspace, above)?.names.has('test')),
};

export function executorOf(workspace: Workspace, folder: string): string {
  return EXECUTORS[managerOf(workspace, folder)] ?? 'npx';
}

/** With two lock files, the one whose manager the CI, the Dockerfile and the README call most. */
function managerOf(workspace: Workspace, folder: string): string {
  const programs = managersFor(workspace, folder, 'npm').map(({ program }) => program);
  if (programs.length < 2) return programs[0] ?? 'npm';
  const workflows = [...workspace.index.childrenOf(WORKFLOWS)].map((name) => childOf(WORKFLOWS, name));
  const text = [...workflows, 'Dockerfile', 'README.md', 'package.json']
    .map((path) => textAt(workspace, path))
    .join('\n');
  const callsOf = (program: string): number => text.split(new RegExp(`\\b${program} (?:run|install|ci)\\b`)).length;
  return programs.toSorted((a, b) => callsOf(b) - callsOf(a))[0] ?? 'npm';
}

// `bun test` would start Bun's own test runner in place of the script.
function lineOf(manager: string, script: string): string {
  return script === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${script}`;
}

function isMember(workspace: Workspace, folder: string): boolean {
  return upwardFrom(folder)
    .slice(1)
    .some((above) => membersOf(workspace, above)?.some((member) => member.folder === folder));
}

function toolsOf(workspace: Workspace, found: NodePackage, executor: string): Offered[] {
  const dependencies = new Set(dependenciesOf(found));
  const firstOf = (tools: Record<string, string>): string | undefined => {
    const line = Object.entries(tools).find(([dependency]) => dependencies.has(dependency))?.[1];
    return line && `${executor} ${line}`;
  };
  // A script that runs the tool under another name carries the project's options, which we would miss.
  const isScripted = (job: string): boolean => [...found.names].some((name) => name.includes(job) || name === 'check');
  const hasEslintConfig = [...workspace.index.childrenOf(found.folder)].some((name) =>
    /^\.eslintrc|^eslint\.config\./.test(name),
  );
  const hasBiomeConfig = fileIn(workspace, found.folder, ['biome.json', 'biome.jsonc']) !== undefined;
  return generic({
    Test: isScripted('test:') ? undefined : firstOf({ vitest: 'vitest run', jest: 'jest', mocha: 'mocha' }),
    Lint: isScripted('lint')
      ? undefined
      : firstOf({
          ...(hasBiomeConfig && { '@biomejs/biome': 'biome check' }),
          ...(hasEslintConfig && { eslint: 'eslint .' }),
        }),
  });
}
