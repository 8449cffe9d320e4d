import type { SessionStartHook } from '../../agents/hook-format.js';
import type { AgentId } from '../../agents/ids.js';

const MARKER = 'resume --hook';

/** Finds agentbrief on the PATH or among the repository's dependencies. Where it is in neither, it says nothing. */
export function sessionHookFor(agent: AgentId): SessionStartHook {
  const command = `agentbrief ${MARKER} ${agent}`;
  const installed = '$(git rev-parse --show-toplevel)/node_modules/.bin';
  return {
    name: 'memory',
    event: 'session-start',
    marker: MARKER,
    command: {
      posix: `{ PATH="$PATH:${installed}" ${command}; } 2>/dev/null || true`,
      powershell: `try { $env:PATH += [IO.Path]::PathSeparator + "${installed}"; ${command} } catch {}; exit 0`,
    },
  };
}
