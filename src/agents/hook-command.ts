// The shell lines of our hook entries. They hold no text of the user's.
import {
  type Answer,
  CHECK_ARGUMENTS,
  FALLBACK_REFUSES,
  FALLBACK_SCRIPT,
  RESUME_ARGUMENTS,
  HOOK_SCRIPT as SCRIPT,
  type ShellCommand,
} from './hook-format.js';
import type { AgentId } from './ids.js';

export const CANNOT_RUN = `agentbrief: the guard hook is off, as it needs node on the PATH and ${SCRIPT}`;

/** Runs the script found upward within the repository. Without Node or the script, what the fallback passes gets a warning. */
export function scriptCommand(agent: AgentId, pass: (warning: string) => Answer): ShellCommand {
  const { stdout, stderr } = pass(CANNOT_RUN);
  const posix = [
    `until [ -f ${SCRIPT} ] || [ -e .git ] || [ . -ef .. ]; do cd -P .. || break; done`,
    `[ -f ${SCRIPT} ] && command -v node >/dev/null && exec node ${SCRIPT} ${agent}`,
    // Every agent takes exit code 2 for a refusal.
    `[ -f ${FALLBACK_SCRIPT} ] && /bin/sh ${FALLBACK_SCRIPT}`,
    `[ $? = ${FALLBACK_REFUSES} ] && exit 2`,
    stdout ? `echo '${stdout}'` : `echo '${stderr}' >&2`,
  ];
  const warn = stdout ? `'${stdout}'` : `[Console]::Error.WriteLine('${stderr}')`;
  const powershell = [
    `while (!(Test-Path ${SCRIPT}) -and !(Test-Path .git) -and (Split-Path (Get-Location))) { cd .. }`,
    `if ((Test-Path ${SCRIPT}) -and (Get-Command node -EA Ignore)) { node ${SCRIPT} ${agent} } else { ${warn} }`,
  ];
  return { posix: posix.join('; '), powershell: powershell.join('; ') };
}

export function resumeCommand(agent: AgentId): ShellCommand {
  return packageCommand(`${RESUME_ARGUMENTS} ${agent}`);
}

export function checkCommand(agent: AgentId): ShellCommand {
  return packageCommand(`${CHECK_ARGUMENTS} ${agent}`);
}

/** Finds agentbrief on the PATH or among the repository's dependencies. Where it is in neither, it says nothing. */
function packageCommand(words: string): ShellCommand {
  const command = `agentbrief ${words}`;
  const installed = '$(git rev-parse --show-toplevel)/node_modules/.bin';
  return {
    posix: `{ PATH="$PATH:${installed}" ${command}; } 2>/dev/null || true`,
    powershell: `try { $env:PATH += [IO.Path]::PathSeparator + "${installed}"; ${command} } catch {}; exit 0`,
  };
}

/**
 * One line for an agent that has one setting for all systems.
 * PowerShell takes "<#" to "#>" for a comment, and a POSIX shell all from "#>" on.
 */
export function forEitherShell({ posix, powershell }: ShellCommand): string {
  return `echo \`# <#\` >/dev/null; ${posix}; exit #> | Out-Null; ${powershell}`;
}
