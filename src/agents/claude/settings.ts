import { fieldAt, isFields, isStringList, stringsIn } from '../../document/data.js';
import { jsonOffsetOf, parseJson } from '../../document/json.js';
import { oncePer, unique } from '../../text/collections.js';
import { globMatcher } from '../../workspace/glob.js';
import { childOf, isAbsolute, portable } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { inHome, pathsIn, pathVariable } from '../common/environment.js';
import { parseJsonSettings, readSettings, refused, type Settings, settingFault } from '../common/settings.js';
import type { Fault, Launch, Remarks } from '../model.js';

/** When AGENTS.md loads by itself: without a CLAUDE file, always, never, or never and with no start files at all. */
export type Mode = 'fallback' | 'both' | 'never' | 'managed-only';

export interface ClaudeSettings {
  mode: Mode;
  allowsExternalImports: boolean;
  /** The settings file whose `claudeMdExcludes` matches the path. */
  excluderOf(path: string): string | undefined;
  settingAt(...keys: string[]): unknown;
}

const PLUGIN = 'agents-md@builtin';
const PLUGIN_OPTIONS = ['pluginConfigs', PLUGIN, 'options'];
const DROPPED = 'Claude Code drops this whole file, with its hooks and deny rules';

const MODES = new Map<unknown, Mode>([
  ['claude-md', 'never'],
  ['claude', 'never'],
  ['claude-md-and-agents-md', 'both'],
  ['both', 'both'],
  ['managed-only', 'managed-only'],
  ['none', 'managed-only'],
]);

const KEY_TYPES: [expected: string, isValid: (value: unknown) => boolean, keys: string[]][] = [
  ['a string', (value): boolean => typeof value === 'string', ['model', 'outputStyle', 'autoMemoryDirectory']],
  [
    'true or false',
    (value): boolean => typeof value === 'boolean',
    ['autoMemoryEnabled', 'disableAllHooks', 'includeCoAuthoredBy'],
  ],
  ['a number', (value): boolean => typeof value === 'number', ['cleanupPeriodDays']],
  ['a list of strings', isStringList, ['claudeMdExcludes']],
  ['a list', Array.isArray, ['permissions.allow', 'permissions.deny', 'permissions.ask']],
  ['an object', isFields, ['permissions', 'env', 'enabledPlugins', 'pluginConfigs']],
];

/** `project` is the git root, or the start folder without one. `mainCheckout` differs from it in a linked worktree. */
export function readClaudeSettings(
  launch: Launch,
  places: { configFolder: string | undefined; project: string; mainCheckout: string },
  remarks: Remarks,
): ClaudeSettings {
  const { workspace, startFolder } = launch;
  const userPaths = pathsIn([places.configFolder], ['settings.json']);
  const projectPaths = [
    childOf(startFolder, '.claude/settings.json'),
    ...pathsIn(unique([startFolder, places.project]), ['.claude/settings.local.json']),
  ].filter((path) => !userPaths.includes(path));
  const userLayers = readSettings(workspace, userPaths, parseSettings, remarks);
  const layers = [...userLayers, ...readSettings(workspace, projectPaths, parseProjectSettings, remarks)];
  const settingAt = (...keys: string[]): unknown =>
    layers.map(({ fields }) => fieldAt(fields, ...keys)).findLast((value) => value !== undefined);

  const options = fieldAt(userLayers[0]?.fields, ...PLUGIN_OPTIONS);
  const mode = MODES.get(fieldAt(options, 'instructionFiles') ?? fieldAt(options, 'projectInstructions')) ?? 'fallback';
  return {
    mode: settingAt('enabledPlugins', PLUGIN) === false ? 'never' : mode,
    allowsExternalImports: isApproved(launch, places.mainCheckout),
    excluderOf: (path) => layers.find((layer) => excludesOf(layer).some((matches) => matches(path)))?.file.real,
    settingAt,
  };
}

const excludesOf = oncePer(({ fields }: Settings) =>
  stringsIn(fields.claudeMdExcludes).map((pattern) => globMatcher(portable(pattern))),
);

const projectsIn = oncePer((file: SourceFile) => parseJson(file.decoded.text).value?.projects);

function isApproved(launch: Launch, project: string): boolean {
  const [path] = pathsIn([pathVariable(launch, 'CLAUDE_CONFIG_DIR') ?? inHome(launch, '')], ['.claude.json']);
  const file = path && launch.workspace.read(path);
  return Boolean(file && fieldAt(projectsIn(file), project, 'hasClaudeMdExternalIncludesApproved'));
}

const parseSettings = oncePer((file: SourceFile): Settings => {
  const settings = parseJsonSettings(file, {}, DROPPED);
  for (const [expected, isValid, keys] of KEY_TYPES) {
    for (const key of keys) {
      const value = fieldAt(settings.fields, ...key.split('.'));
      if (value === undefined || isValid(value)) continue;
      const offset = jsonOffsetOf(file.decoded.text, key.split('.'));
      return refused(file, offset, `${DROPPED}: "${key}" has the wrong type`, `make it ${expected}`);
    }
  }
  return { ...settings, faults: [...settings.faults, ...deadExcludes(settings), ...deadDenials(settings)] };
});

const parseProjectSettings = oncePer((file: SourceFile): Settings => {
  const settings = parseSettings(file);
  if (fieldAt(settings.fields, ...PLUGIN_OPTIONS) === undefined) return settings;
  const message = "Claude Code takes this option from the user's settings only";
  const ignored = settingFault(file, PLUGIN_OPTIONS, message, 'remove it and run: agentbrief bridge --agent claude');
  return { ...settings, faults: [...settings.faults, ignored] };
});

function deadExcludes({ file, fields }: Settings): Fault[] {
  return stringsIn(fields.claudeMdExcludes).flatMap((pattern, i) => {
    if (/^(?:\*\*|\{|[A-Za-z]:)/.test(pattern) || isAbsolute(pattern)) return [];
    const message = `"${pattern}" excludes nothing, because claudeMdExcludes is matched against absolute paths`;
    return settingFault(file, ['claudeMdExcludes', i], message, `write "**/${pattern.replace(/^[.~]\//, '')}"`);
  });
}

function deadDenials({ file, fields }: Settings): Fault[] {
  const denials = stringsIn(fieldAt(fields, 'permissions', 'deny'));
  return denials.flatMap((rule, i) => {
    const working = rule.replace(/^Write\(/, 'Edit(');
    if (denials.includes(working)) return [];
    return settingFault(file, ['permissions', 'deny', i], `the deny rule ${rule} stops nothing`, `write ${working}`);
  });
}
