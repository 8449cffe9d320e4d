// Pieces of the plugins that stand in for hooks in agents that load JavaScript. Each lies two folders below the root.
import { checkCommand, resumeCommand } from '../hook-command.js';
import type { ShellCommand } from '../hook-format.js';
import { HOOK_SCRIPT } from '../hook-format.js';
import { namesOf, type Tool } from '../hook-tools.js';
import type { AgentId } from '../ids.js';

const HEADER = '// Written by agentbrief, which replaces any change made here.';

/** Defines `refusalOf(cwd, tool, input, warn)`. The script is loaded into the agent's own runtime, so this needs no Node. */
export function guardPrelude(agent: AgentId, tools: Record<string, Tool>, toRoot = ''): string {
  return `${HEADER}
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('../../${toRoot}${HOOK_SCRIPT}', import.meta.url));

function refusalOf(cwd, tool, input, warn = console.error) {
  if (!/^(${namesOf(tools)})$/.test(tool)) return;
  if (!existsSync(script)) return void warn('agentbrief: the guard hook is off, as it needs ${HOOK_SCRIPT}');
  const { answer } = createRequire(import.meta.url)(script);
  const { exitCode, stderr } = answer('${agent}', JSON.stringify({ cwd, tool_name: tool, tool_input: input }));
  if (exitCode) return stderr;
  if (stderr) warn(stderr);
}
`;
}

/** Defines `savedState(cwd)`, which is "" where there is none. */
export function resumePrelude(agent: AgentId): string {
  return commandPrelude('savedState', resumeCommand(agent));
}

/** Defines `newFaults(cwd)`, which is "" where there are none. */
export function checkPrelude(agent: AgentId): string {
  return commandPrelude('newFaults', checkCommand(agent));
}

function commandPrelude(name: string, command: ShellCommand): string {
  return `${HEADER}
import { spawnSync } from 'node:child_process';

const posix = ${JSON.stringify(command.posix)};
const powershell = ${JSON.stringify(command.powershell)};
const [shell, ...args] =
  process.platform === 'win32' ? ['powershell', '-NoProfile', '-Command', powershell] : ['/bin/sh', '-c', posix];

function ${name}(cwd) {
  return spawnSync(shell, args, { cwd, input: '', encoding: 'utf8', timeout: 20000 }).stdout?.trim() ?? '';
}
`;
}
