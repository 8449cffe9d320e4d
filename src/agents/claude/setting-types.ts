// The wrong values for which Claude Code was seen to drop a whole settings file. It forgives many others.
import { type Fields, fieldAt, isFields, isStringList } from '../../document/data.js';

type Test = (value: unknown) => boolean;

const isString: Test = (value) => typeof value === 'string';
const isListOf =
  (test: Test): Test =>
  (value): boolean =>
    Array.isArray(value) && value.every(test);

const isHookGroup: Test = (group) =>
  isFields(group) &&
  (group.matcher === undefined || isString(group.matcher)) &&
  isListOf((hook) => isString(fieldAt(hook, 'type')))(group.hooks);

const EXPECTED: [expected: string, isValid: Test, keys: string[]][] = [
  [
    'a string',
    isString,
    ['model', 'outputStyle', 'autoMemoryDirectory', 'language', 'apiKeyHelper', 'plansDirectory', 'agent'],
  ],
  [
    'true or false',
    (value): boolean => typeof value === 'boolean',
    [
      ...['autoMemoryEnabled', 'disableAllHooks', 'includeCoAuthoredBy', 'enableAllProjectMcpServers'],
      ...['alwaysThinkingEnabled', 'respectGitignore', 'spinnerTipsEnabled'],
    ],
  ],
  ['a number above 0', (value): boolean => typeof value === 'number' && value > 0, ['cleanupPeriodDays']],
  ['a list of strings', isStringList, ['claudeMdExcludes', 'permissions.additionalDirectories']],
  ['a list', Array.isArray, ['permissions.allow', 'permissions.deny', 'permissions.ask']],
  ['an object', isFields, ['permissions', 'env', 'enabledPlugins', 'pluginConfigs', 'statusLine', 'sandbox']],
  ['an object', (value): boolean => !isString(value), ['attribution']],
  [
    'true or false for each plugin',
    (value): boolean => !Object.values(Object(value)).some(isString),
    ['enabledPlugins'],
  ],
  ['a mapping of events to lists', (value): boolean => !Array.isArray(value) || value.length === 0, ['hooks']],
  ['an entry of "hooks"', (): boolean => false, ['PreToolUse']],
  // A malformed hook of any other event is skipped alone.
  [
    'a list of { "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }',
    isListOf(isHookGroup),
    ['hooks.PreToolUse', 'hooks.PermissionRequest'],
  ],
];

export function invalidSetting(fields: Fields): { keys: string[]; expected: string } | undefined {
  for (const [expected, isValid, names] of EXPECTED) {
    const keys = names
      .map((name) => name.split('.'))
      .find((path) => {
        const value = fieldAt(fields, ...path);
        return value !== undefined && !isValid(value);
      });
    if (keys) return { keys, expected };
  }
  return undefined;
}
