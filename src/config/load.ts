import { JSONC, jsonOffsetOf, parseJson } from '../document/json.js';
import { oncePer } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { Lines } from '../text/lines.js';
import type { Workspace } from '../workspace/workspace.js';
import { type Config, configSchema } from './schema.js';

export const CONFIG_FILE = 'agentbrief.json';

/** The repository's config, which is empty when there is no file. A broken one is an error. */
export const configOf: (workspace: Workspace) => Config = oncePer((workspace) => {
  const path = workspace.absolute(CONFIG_FILE);
  const { kind, real } = workspace.resolve(path);
  if (kind === 'missing') return {};
  const text = workspace.read(path)?.decoded.text;
  if (text === undefined) {
    throw new AgentbriefError(`cannot read ${CONFIG_FILE}: ${workspace.unreadable.get(real) ?? 'it is not a file'}`);
  }
  const fail = (offset: number, cause: string): never => {
    throw new AgentbriefError(`${CONFIG_FILE}:${new Lines(text).positionAt(offset).line}: ${cause}`);
  };
  const json = parseJson(text, JSONC);
  if (json.error !== undefined) return fail(json.offset, `not valid JSON: ${json.error}`);
  const { data, error } = configSchema.safeParse(json.value);
  if (data) return data;
  const keys = (error.issues[0]?.path ?? []).filter((key) => typeof key !== 'symbol');
  return fail(jsonOffsetOf(text, keys), `${keys.join('.')}: ${error.issues[0]?.message}`);
});
