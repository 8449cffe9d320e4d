import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { ofAllAgents } from '../../agents/registry.js';
import type { Wire } from '../../agents/wire.js';
import { parseJson } from '../../document/json.js';
import type { User } from '../../workspace/workspace.js';
import { type ProcessOptions, type Program, runProcess } from './process.js';

type Environment = User['env'];

/** What a program needs to start at all. No key, token or proxy is among them. */
const SYSTEM_VARIABLES = [
  ...['PATH', 'LANG', 'LC_ALL', 'SystemRoot', 'SystemDrive', 'ComSpec', 'PATHEXT', 'windir', 'ProgramFiles'],
  // Where version managers keep what their shims start.
  ...['VOLTA_HOME', 'MISE_DATA_DIR', 'ASDF_DATA_DIR'],
  ...ofAllAgents(({ wire }) => wire?.cacheVariable),
];

export function systemVariables(env: Environment): Record<string, string> {
  const variables = Object.fromEntries(SYSTEM_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
  return { ...variables, PATH: searchPath(env).join(delimiter), NO_COLOR: '1' };
}

/** How to start a command that is on the PATH. */
export function findProgram(command: string, env: Environment): Program | undefined {
  const names = process.platform === 'win32' ? [`${command}.exe`, `${command}.cmd`] : [command];
  const file = searchPath(env)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(isExecutable);
  if (!file?.endsWith('.cmd')) return file ? [file] : undefined;
  // Only a shell can start npm's shim on Windows, so start what the shim names.
  const target = [...readFileSync(file, 'utf8').matchAll(/"%(?:dp0%|~dp0)\\([^"]+)"/g)].at(-1)?.[1];
  if (!target) return undefined;
  return target.endsWith('.exe') ? [join(dirname(file), target)] : [process.execPath, join(dirname(file), target)];
}

/** From its npm package where it has one, because some agents take seconds to print their version. */
export async function releaseOf(wire: Wire, program: Program, options: ProcessOptions): Promise<string | undefined> {
  const folder = dirname(realpathSync(program[1] ?? program[0]));
  const manifest = [folder, dirname(folder)].map(manifestIn).find((fields) => fields?.name === wire.npmPackage);
  if (typeof manifest?.version === 'string') return manifest.version;
  const { stdout } = await runProcess([...program, '--version'], options);
  return /\d+\.\d+\.\d+(?:-[\w.]*\w)?/.exec(stdout)?.[0];
}

// A relative entry would find a program in the repository that is being checked.
function searchPath(env: Environment): string[] {
  return (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function manifestIn(folder: string): Record<string, unknown> | undefined {
  try {
    return parseJson(readFileSync(join(folder, 'package.json'), 'utf8')).value;
  } catch {
    return undefined;
  }
}
