import { compareWithRef, hasChanges } from '../../features/diff/compare.js';
import { diffText } from '../../features/diff/report.js';
import { diffMarkdown } from '../../features/diff/report-markdown.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { openQuickly } from '../open-quickly.js';

interface Flags {
  strict?: boolean;
}

export async function run(invocation: Invocation, [ref]: [string?], { strict }: Flags): Promise<ExitCode> {
  const workspace = await openQuickly(invocation.cwd);
  const comparison = compareWithRef(workspace, ref, invocation.agents);
  const { base, agents, wording } = comparison;
  if (invocation.format === 'json') invocation.printJson({ base, changed: hasChanges(comparison), agents, wording });
  else if (invocation.format === 'text') invocation.print(diffText(comparison, invocation.paint));
  else if (hasChanges(comparison)) invocation.print(diffMarkdown(comparison));
  const isAnyLost = agents.some(({ changes }) => changes.some(({ kind, edited }) => kind === 'lost' && !edited));
  return strict && isAnyLost ? 1 : 0;
}
