// The shell lines of our hook entries. They hold no text of the user's.
import {
  type Answer,
  CHECK_ARGUMENTS,
  DELIVER_FLAG,
  FALLBACK_REFUSES,
  FALLBACK_SCRIPT,
  RESUME_ARGUMENTS,
  HOOK_SCRIPT as SCRIPT,
  type ShellCommand,
} from './hook-format.js';
import type { AgentId } from './ids.js';

export const CANNOT_RUN = `agentbrief: the guard hook is off, as it needs node on the PATH and ${SCRIPT}`;

const CLIMB: ShellCommand = {
  posix: `until [ -f ${SCRIPT} ] || [ -e .git ] || [ . -ef .. ]; do cd -P .. || break; done`,
  powershell: `while (!(Test-Path ${SCRIPT}) -and !(Test-Path .git) -and (Split-Path (Get-Location))) { cd .. }`,
};

/** Runs the script found upward within the repository. Without Node or the script, what the fallback passes gets a warning. */
export function scriptCommand(agent: AgentId, pass: (warning: string) => Answer): ShellCommand {
  const { stdout, stderr } = pass(CANNOT_RUN);
  const posix = [
    CLIMB.posix,
    `[ -f ${SCRIPT} ] && command -v node >/dev/null && exec node ${SCRIPT} ${agent}`,
    // Every agent takes exit code 2 for a refusal.
    `[ -f ${FALLBACK_SCRIPT} ] && /bin/sh ${FALLBACK_SCRIPT}`,
    `[ $? = ${FALLBACK_REFUSES} ] && exit 2`,
    stdout ? `echo '${stdout}'` : `echo '${stderr}' >&2`,
  ];
  const warn = stdout ? `'${stdout}'` : `[Console]::Error.WriteLine('${stderr}')`;
  const powershell = [
    CLIMB.powershell,
    `if ((Test-Path ${SCRIPT}) -and (Get-Command node -EA Ignore)) { node ${SCRIPT} ${agent} } else { ${warn} }`,
  ];
  return { posix: posix.join('; '), powershell: powershell.join('; ') };
}

/** Without Node or the script it says nothing. Some agents put their own values in place of "$name" before the shell sees it. */
export function deliverCommand(agent: AgentId): ShellCommand {
  const run = `node ${SCRIPT} ${agent} ${DELIVER_FLAG}`;
  return {
    posix: `agentbrief_start=$(pwd -P); ${CLIMB.posix}; [ -f ${SCRIPT} ] && command -v node >/dev/null && exec ${run} "$agentbrief_start"; true`,
    powershell: `$agentbrief_start = (Get-Location).Path; ${CLIMB.powershell}; if ((Test-Path ${SCRIPT}) -and (Get-Command node -EA Ignore)) { ${run} $agentbrief_start }`,
  };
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
