import { fieldAt, stringsIn } from '../../document/data.js';
import { jsonOffsetOf, parseJson } from '../../document/json.js';
import { oncePer, unique } from '../../text/collections.js';
import { globMatcher } from '../../workspace/glob.js';
import { isAbsolute, portable } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { inHome, pathsIn, pathVariable, variable } from '../common/environment.js';
import { parseJsonSettings, readSettings, refused, type Settings, settingFault } from '../common/settings.js';
import type { Fault, Launch, Remarks } from '../model.js';
import { invalidSetting } from './setting-types.js';

/** When AGENTS.md loads by itself: without a CLAUDE file, always, never, or never and with no start files at all. */
export type Mode = 'fallback' | 'both' | 'never' | 'managed-only';

export interface ClaudeSettings {
  mode: Mode;
  allowsExternalImports: boolean;
  /** The settings file whose `claudeMdExcludes` matches the path. */
  excluderOf(path: string): string | undefined;
  settingAt(...keys: string[]): unknown;
  /** A variable, from the settings' `env` or the real one; undefined when it says neither yes nor no. */
  switchOf(name: string): boolean | undefined;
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

/** `mainCheckout` is the git root, or the start folder without one; for a linked worktree, its main checkout. */
export function readClaudeSettings(
  launch: Launch,
  places: { configFolder: string | undefined; mainCheckout: string },
  remarks: Remarks,
): ClaudeSettings {
  const { workspace, startFolder } = launch;
  const userPaths = pathsIn([places.configFolder], ['settings.json']);
  const projectPaths = [
    ...pathsIn([startFolder], ['.claude/settings.json']),
    ...pathsIn(unique([startFolder, places.mainCheckout]), ['.claude/settings.local.json']),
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
    switchOf(name): boolean | undefined {
      const value = String(settingAt('env', name) ?? variable(launch, name));
      return /^(?:1|true|yes|on)$/i.test(value) || (/^(?:0|false|no|off)$/i.test(value) ? false : undefined);
    },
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
  const invalid = invalidSetting(settings.fields);
  if (invalid) {
    const message = `${DROPPED}: "${invalid.keys.join('.')}" has the wrong type`;
    return refused(file, jsonOffsetOf(file.decoded.text, invalid.keys), message, `make it ${invalid.expected}`);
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
