import * as z from 'zod';
import { readJsonFile } from '../../config/json-file.js';
import type { RuleReport } from '../../session/run.js';
import { compareText } from '../../text/words.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type KnownFinding, toKnown } from './known.js';

export const BASELINE_FILE = 'agentbrief-baseline.json';

// Rules and agents are plain strings, so that a baseline from a release that knows more of them still opens.
const baselineSchema = z.object({
  version: z.literal(1),
  findings: z.array(
    z.object({
      file: z.string(),
      rule: z.string(),
      message: z.string(),
      lineHash: z.string(),
      agents: z.array(z.string()).optional(),
      lostBytes: z.number().optional(),
    }),
  ),
});

/** The findings that the repository has accepted for now. */
export function baselineOf(workspace: Workspace): KnownFinding[] {
  return readJsonFile(workspace, BASELINE_FILE, baselineSchema)?.findings ?? [];
}

/** In an order that moved lines do not change, so that the file changes only when the findings do. */
export function baselineText(workspace: Workspace, reports: readonly RuleReport[]): string {
  const findings = reports
    .map((report) => toKnown(workspace, report))
    .sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)));
  return `${JSON.stringify({ version: 1, findings }, null, 2)}\n`;
}
