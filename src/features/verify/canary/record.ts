// What `--answer` needs of a canary. It lies beside the copy, where the agent that is asked does not see it.
import { lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as z from 'zod';
import { AGENT_IDS } from '../../../agents/ids.js';
import { childOf } from '../../../workspace/paths.js';
import { temporaryRoot } from '../temporary.js';

export const CANARY_PREFIX = 'agentbrief-canary-';
const RECORD_FILE = 'canary.json';

const agents = z.array(z.enum(AGENT_IDS));
const recordSchema = z.object({
  schemaVersion: z.literal(1),
  created: z.number(),
  /** Of the user's repository. */
  root: z.string(),
  /** Those that it was made for. */
  agents,
  files: z.array(z.object({ path: z.string(), passphrase: z.string(), predictedFor: agents, uncertainFor: agents })),
});

export type CanaryRecord = z.infer<typeof recordSchema>;

export function writeRecord(folder: string, record: CanaryRecord): void {
  writeFileSync(childOf(folder, RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`);
}

/** This user's canaries, the newest first. */
export function readRecords(): (CanaryRecord & { folder: string })[] {
  const parent = temporaryRoot();
  return readdirSync(parent)
    .filter((name) => name.startsWith(CANARY_PREFIX))
    .flatMap((name) => {
      const folder = childOf(parent, name);
      const record = readRecord(folder);
      return record ? [{ ...record, folder }] : [];
    })
    .sort((a, b) => b.created - a.created);
}

function readRecord(folder: string): CanaryRecord | undefined {
  try {
    if (process.getuid && lstatSync(folder).uid !== process.getuid()) return undefined;
    return recordSchema.safeParse(JSON.parse(readFileSync(childOf(folder, RECORD_FILE), 'utf8'))).data;
  } catch {
    // The system clears its temporary folder piece by piece.
    return undefined;
  }
}
