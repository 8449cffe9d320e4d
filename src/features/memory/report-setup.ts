import type { HookFormat } from '../../agents/hook-format.js';
import type { AgentId } from '../../agents/ids.js';
import { tableLines } from '../../text/table.js';

export interface Wiring {
  agent: AgentId;
  afterCompaction: boolean;
  /** Whether the hook also runs in a session that starts in a subfolder. */
  fromSubfolders: boolean;
  /** What each person must do before it runs. */
  consent: string | undefined;
}

export function wiringOf({ agent, sessionStart, reachesSubfolders, consent }: HookFormat): Wiring {
  return { agent, afterCompaction: sessionStart.runsAfterCompaction, fromSubfolders: reachesSubfolders, consent };
}

export function wiringLines(wirings: readonly Wiring[]): string[] {
  const rows = wirings.map(({ agent, afterCompaction, fromSubfolders, consent }) => [
    `  ${agent}`,
    `at start${fromSubfolders ? '' : ' in the root'}${afterCompaction ? ', and after a compaction' : ''}`,
    consent ? `each person must first ${consent}` : '',
  ]);
  return [
    'The hooks give the checked state to:',
    ...tableLines(rows),
    'They need agentbrief on the PATH or in node_modules/.bin, and do nothing without it.',
  ];
}
