// The block at the end of a checkpoint. Anyone may have written it, so each field is held to its shape here.
import * as z from 'zod';
import { fieldAt } from '../../../document/data.js';
import { parseJson } from '../../../document/json.js';

export const STATE_INFO = 'json agentbrief-state';
export const COMMIT_ID = /^[0-9a-f]{7,64}$/i;
const VERSION = 1;

/** A content hash, or "-" for a file that was not there, then a space and the path. */
const hashedFiles = z.array(z.string().regex(/^(?:[0-9a-f]{16}|-) [^\0]+$/)).default([]);

const snapshotSchema = z.object({
  /** From the root of the checkpoint's own repository, which is ".". */
  path: z.string(),
  /** Absent outside git and on a detached HEAD. */
  branch: z.string().optional(),
  commit: z.string().regex(COMMIT_ID).optional(),
  /** Every file that differed from the commit. */
  uncommitted: hashedFiles,
  /** The other files in play. */
  files: hashedFiles,
});

const commandSchema = z.object({ command: z.string(), folder: z.string().default('') });
const probeSchema = commandSchema.extend({
  exitCode: z.int(),
  output: z.string(),
  /** Of all that it printed, when `output` is only the start of that, or masked. */
  hash: z.string().optional(),
});

const stateSchema = z.object({
  version: z.literal(VERSION),
  savedAt: z.iso.datetime(),
  repositories: z.array(snapshotSchema).max(50),
  /** The checks that were run, and whether on the files as they are recorded here. */
  checks: z.array(commandSchema.extend({ isCurrent: z.boolean() })).default([]),
  probes: z.array(probeSchema).default([]),
});

export type Snapshot = z.infer<typeof snapshotSchema>;
export type Probe = z.infer<typeof probeSchema>;
export type RecordedState = z.infer<typeof stateSchema>;

/** The state, or why it cannot be read. */
export function parseState(json: string): RecordedState | string {
  const { value, error } = parseJson(json);
  if (error !== undefined) return `it is not valid JSON: ${error}`;
  const version = fieldAt(value, 'version');
  if (typeof version === 'number' && version > VERSION)
    return `it has format ${version}, which needs a newer agentbrief`;
  const parsed = stateSchema.safeParse(value);
  return parsed.data ?? `its "${parsed.error.issues[0]?.path.join('.')}" is not valid`;
}

export function formatState(state: Omit<RecordedState, 'version'>): string {
  return `\`\`\`${STATE_INFO}\n${JSON.stringify({ version: VERSION, ...state }, undefined, 2)}\n\`\`\``;
}

export function hashesInPlay({ files, uncommitted }: Snapshot): Map<string, string> {
  return hashesIn([...files, ...uncommitted]);
}

/** Hashes by path. */
export function hashesIn(lines: readonly string[]): Map<string, string> {
  return new Map(lines.map((line) => [line.slice(line.indexOf(' ') + 1), line.slice(0, line.indexOf(' '))]));
}
