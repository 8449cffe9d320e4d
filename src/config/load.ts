import { oncePer } from '../text/collections.js';
import { AgentbriefError } from '../text/errors.js';
import { IgnoreRules } from '../workspace/ignore-rules.js';
import type { Workspace } from '../workspace/workspace.js';
import { readJsonFile } from './json-file.js';
import { type Config, configSchema } from './schema.js';

export const CONFIG_FILE = 'agentbrief.json';

const NEAR_MISS = /^\.?agentbrief(?:\.config)?\.json[c5]?(?:\.txt)?$/i;

/** The repository's config, which is empty when there is no file. A broken or misnamed one is an error. */
export const configOf: (workspace: Workspace) => Config = oncePer((workspace) => {
  const config = readJsonFile(workspace, CONFIG_FILE, configSchema);
  if (config) return config;
  const misnamed = workspace
    .list(workspace.root)
    .find((name) => NEAR_MISS.test(name) && workspace.isFile(workspace.absolute(name)));
  if (misnamed) throw new AgentbriefError(`${misnamed} is not read under that name; rename it to ${CONFIG_FILE}`);
  return {};
});

/** Nobody can fix the config of an old commit, so a broken one counts as none. */
export function withUsableConfig(revision: Workspace): Workspace {
  try {
    configOf(revision);
    return revision;
  } catch (error) {
    if (!(error instanceof AgentbriefError)) throw error;
    const empty = { kind: 'file', bytes: Buffer.from('{}') } as const;
    return revision.withEdits([{ path: CONFIG_FILE, before: { kind: 'absent' }, after: empty }]);
  }
}

/** Whether the config's `ignore` matches a file, given from the root. */
export function isIgnoredBy(config: Config, file: string): boolean {
  return Boolean(config.ignore?.length) && ignoreRulesOf(config).ignores(file);
}

// People write "./vendor" and "vendor\lib", which in a .gitignore would silently match nothing.
const ignoreRulesOf = oncePer(({ ignore = [] }: Config) => {
  const patterns = ignore.map((pattern) =>
    pattern.replace(/(?<=[\w.*])\\(?=[\w.*]|$)/g, '/').replace(/^(!?)\.\//, '$1/'),
  );
  return new IgnoreRules((folder) => (folder === '' ? patterns.join('\n') : undefined));
});
