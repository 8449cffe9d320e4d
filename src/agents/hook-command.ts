// The shell lines that start a hook's script. They hold no text of the user's.
import type { Answer, BeforeToolHook, ShellCommand } from './hook-format.js';
import type { AgentId } from './ids.js';

export function cannotRunWarning({ name, script }: BeforeToolHook): string {
  return `agentbrief: the ${name} hook is off, as it needs node on the PATH and ${script}`;
}

/** Runs the script found upward within the repository. Without Node or the script it warns, and passes. */
export function scriptCommand(
  hook: BeforeToolHook,
  agent: AgentId,
  pass: (warning: string) => Answer,
): Required<ShellCommand> {
  const { script } = hook;
  const { stdout, stderr } = pass(cannotRunWarning(hook));
  const posix = [
    `until [ -f ${script} ] || [ -e .git ] || [ . -ef .. ]; do cd -P .. || break; done`,
    `[ -f ${script} ] && command -v node >/dev/null && exec node ${script} ${agent}`,
    stdout ? `echo '${stdout}'` : `echo '${stderr}' >&2`,
  ];
  const warn = stdout ? `'${stdout}'` : `[Console]::Error.WriteLine('${stderr}')`;
  const powershell = [
    `while (!(Test-Path ${script}) -and !(Test-Path .git) -and (Split-Path (Get-Location))) { cd .. }`,
    `if ((Test-Path ${script}) -and (Get-Command node -EA Ignore)) { node ${script} ${agent} } else { ${warn} }`,
  ];
  return { posix: posix.join('; '), powershell: powershell.join('; ') };
}

/**
 * One line for an agent that has one setting for all systems.
 * PowerShell takes "<#" to "#>" for a comment, and a POSIX shell all from "#>" on.
 */
export function forEitherShell({ posix, powershell }: ShellCommand): string {
  return powershell ? `echo \`# <#\` >/dev/null; ${posix}; exit #> | Out-Null; ${powershell}` : posix;
}
