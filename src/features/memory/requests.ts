// What `note` and `checkpoint` take, from flags or as JSON. A key may be spelt as its flag or its heading is.
import * as z from 'zod';
import type { Fields } from '../../document/data.js';
import { AgentbriefError } from '../../text/errors.js';
import { closest, listed } from '../../text/words.js';
import type { CheckRequest } from './checks.js';
import { STATUSES, type Status, statusOf } from './format/checkpoint.js';
import { Headings } from './format/headings.js';

const text = z.string('it must be text').optional();
const texts = z.array(z.string('it must be text, or a list of texts')).optional();
const check = z.union(
  [
    z.string(),
    z.strictObject({
      command: z.string(),
      status: z.enum(['passed', 'failed', 'claimed', 'not-run', 'not run']).optional(),
    }),
  ],
  'a check is a command to run, or { "command", "status" } with a status of passed, failed or not-run',
);
const checkFields = { checks: z.array(check).optional(), claimed: texts, notRun: texts };

export const noteFields = z.object({
  title: text,
  result: text,
  next: text,
  since: text,
  decisions: texts,
  notTouched: texts,
  blockers: texts,
  ...checkFields,
});

export const checkpointFields = z.object({
  name: text,
  status: text,
  goal: text,
  state: text,
  rollback: text,
  next: text,
  sources: texts,
  done: texts,
  boundaries: texts,
  blockers: texts,
  probes: texts,
  files: texts,
  repositories: texts,
  ...checkFields,
});

const SINGLE_FIELDS = new Set(['title', 'result', 'next', 'since', 'name', 'status', 'goal', 'state', 'rollback']);
const OTHER_SPELLINGS = new Map([
  ['boundary', 'boundaries'],
  ['repo', 'repositories'],
  ['repos', 'repositories'],
]);

/** Joins several sets of fields. A later text replaces an earlier one, and lists add up. */
export function readFields<Schema extends z.ZodObject>(schema: Schema, sources: readonly Fields[]): z.infer<Schema> {
  const keys = Object.keys(schema.shape);
  const joined: Fields = {};
  for (const [typed, value] of sources.flatMap(Object.entries)) {
    const key = keyFor(typed, keys);
    if (value === undefined || value === null) continue;
    joined[key] = SINGLE_FIELDS.has(key) ? value : [joined[key] ?? [], value].flat();
  }
  const { data, error } = schema.safeParse(joined);
  if (data) return data;
  throw new AgentbriefError(`"${String(error?.issues[0]?.path[0])}" is not valid: ${error?.issues[0]?.message}`);
}

/** A check that comes with its result is not run: it is saved as a claim. */
export function checkRequestOf({
  checks = [],
  claimed = [],
  notRun = [],
}: z.infer<z.ZodObject<typeof checkFields>>): Required<CheckRequest> {
  const request = {
    checks: [] as string[],
    claimed: claimed.map((command): { command: string; claim?: string } => ({ command })),
    notRun: [...notRun],
  };
  for (const item of checks) {
    const { command, status } = typeof item === 'string' ? { command: item, status: undefined } : item;
    if (status === undefined) request.checks.push(command);
    else if (status.startsWith('not')) request.notRun.push(command);
    else request.claimed.push(status === 'claimed' ? { command } : { command, claim: status });
  }
  return request;
}

export function toStatus(typed: string): Status {
  const status = statusOf(typed);
  if (status) return status;
  throw new AgentbriefError(`unknown status "${typed}"; there are ${listed(STATUSES)}`);
}

function keyFor(typed: string, keys: readonly string[]): string {
  const bare = typed.toLowerCase().replace(/[-_ ]/g, '');
  const heading = new Headings().keyOf(typed.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const spellings = [bare, `${bare}s`, OTHER_SPELLINGS.get(bare), heading?.toLowerCase()];
  const key = keys.find((known) => spellings.includes(known.toLowerCase()));
  if (key) return key;
  const guess = closest(typed, keys);
  throw new AgentbriefError(
    `unknown key "${typed}"; ${guess ? `did you mean "${guess}"?` : `there are ${listed(keys)}`}`,
  );
}
