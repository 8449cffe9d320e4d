import type * as z from 'zod';
import { JSONC, jsonOffsetOf, parseJson } from '../document/json.js';
import { AgentbriefError } from '../text/errors.js';
import { Lines } from '../text/lines.js';
import type { Workspace } from '../workspace/workspace.js';
import { explainIssue } from './issues.js';

const FORMAT_VERSION = 1;

/** Reads one of our own files at the repository root; undefined when it is absent. A broken one is an error. */
export function readJsonFile<T>(workspace: Workspace, name: string, schema: z.ZodType<T>): T | undefined {
  const text = textOf(workspace, name);
  return text === undefined ? undefined : parseJsonFile(name, text, schema);
}

/** The same for a text from anywhere. `name` is what an error calls it. */
export function parseJsonFile<T>(name: string, text: string, schema: z.ZodType<T>): T {
  const fail = (offset: number, cause: string): never => {
    throw new AgentbriefError(`${name}:${new Lines(text).positionAt(offset).line}: ${cause}`);
  };
  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0) return fail(conflict, 'it holds a merge conflict; resolve that first');
  if (text.trim() === '') return fail(0, 'it is empty; restore it, or delete it');
  const json = parseJson(text, JSONC);
  if (json.error !== undefined) return fail(json.offset, `not valid JSON: ${json.error}${wordAt(text, json.offset)}`);
  // A later format may have keys that we do not know, and its version explains them all.
  const { version } = json.value;
  if (typeof version === 'number' && Number.isInteger(version) && version > FORMAT_VERSION) {
    const cause = `it is in format version ${version}, and this agentbrief reads up to ${FORMAT_VERSION}`;
    return fail(jsonOffsetOf(text, ['version']), `${cause}; update agentbrief`);
  }
  const result = schema.safeParse(json.value, { reportInput: true });
  if (result.success) return result.data;
  const { keys, cause } = explainIssue(result.error, schema);
  return fail(jsonOffsetOf(text, keys), cause);
}

// Only a short word is shown, and only whole, so that it cannot be a part of a secret.
function wordAt(text: string, offset: number): string {
  const word = /^[^\s,:{}[\]"]{1,12}(?=[\s,:{}[\]]|$)/.exec(text.slice(offset, offset + 14))?.[0];
  return word ? ` at ${word}` : '';
}

function textOf(workspace: Workspace, name: string): string | undefined {
  const path = workspace.absolute(name);
  const { kind, real } = workspace.resolve(path);
  if (kind === 'missing') return undefined;
  const text = workspace.read(path)?.decoded.text;
  if (text !== undefined) return text;
  const cause = kind === 'outside' ? 'it links out of the repository' : workspace.unreadable.get(real);
  throw new AgentbriefError(`cannot read ${name}: ${cause ?? 'it is not a file'}`);
}
