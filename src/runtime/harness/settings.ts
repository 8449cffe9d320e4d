import { AgentbriefError } from '../../text/errors.js';
import { closest, listed } from '../../text/words.js';
import { realFolder } from '../../workspace/real-folder.js';
import type { AgentsContextOptions } from './types.js';

/** The options with their defaults. `cwd` is absolute and real. */
export interface Settings extends Pick<AgentsContextOptions, 'onWarning'> {
  cwd: string;
  walkUp: boolean;
  fileNames: readonly string[];
  scopedRules: boolean;
  maxBytes: number;
  maskSecrets: boolean;
}

const isBoolean = (value: unknown): boolean => typeof value === 'boolean';
const isFileName = (name: unknown): boolean =>
  typeof name === 'string' && !/[\\:]/.test(name) && name.split('/').every((part) => !/^\.{0,2}$/.test(part));

// Callers in plain JavaScript get no type errors, and a mistyped option would quietly load the wrong text.
const EXPECTED = new Map<string, [what: string, accepts: (value: unknown) => boolean]>([
  ['cwd', ['the path of a folder', (value): boolean => typeof value === 'string']],
  ['walkUp', ['true or false', isBoolean]],
  [
    'fileNames',
    ['a list of names, such as ["AGENTS.md"]', (value): boolean => Array.isArray(value) && value.every(isFileName)],
  ],
  ['scopedRules', ['true or false', isBoolean]],
  ['maxBytes', ['a number of bytes, 0 or more', (value): boolean => typeof value === 'number' && value >= 0]],
  ['maskSecrets', ['true or false', isBoolean]],
  ['onWarning', ['a function', (value): boolean => typeof value === 'function']],
]);

export function settingsOf(options: AgentsContextOptions): Settings {
  if (typeof options !== 'object' || options === null) {
    throw new AgentbriefError('the options must be an object, such as { cwd: "." }');
  }
  for (const [name, value] of Object.entries(options)) checkOption(name, value);
  return {
    cwd: realFolder(options.cwd ?? '.'),
    walkUp: options.walkUp ?? false,
    fileNames: [...(options.fileNames ?? ['AGENTS.md'])],
    scopedRules: options.scopedRules ?? false,
    maxBytes: options.maxBytes ?? Number.POSITIVE_INFINITY,
    maskSecrets: options.maskSecrets ?? true,
    onWarning: options.onWarning,
  };
}

function checkOption(name: string, value: unknown): void {
  const expected = EXPECTED.get(name);
  if (!expected) {
    const guess = closest(name, EXPECTED.keys());
    const help = guess ? `did you mean ${guess}?` : `the options are ${listed([...EXPECTED.keys()])}`;
    throw new AgentbriefError(`unknown option "${name}"; ${help}`);
  }
  const [what, accepts] = expected;
  if (value !== undefined && !accepts(value)) throw new AgentbriefError(`the option ${name} must be ${what}`);
}
