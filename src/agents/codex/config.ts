import { type Fields, fieldAt, isFields, isStringList } from '../../document/data.js';
import { parseToml } from '../../document/toml.js';
import { oncePer } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import { gitRootOf, mainCheckoutOf, markedFolderOf } from '../../workspace/git-root.js';
import { childOf, foldersBetween, portable } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { pathsIn } from '../common/environment.js';
import { faultAt } from '../common/faults.js';
import { haltOnRefusal, readSettings, refused, type Settings } from '../common/settings.js';
import type { Fault, Launch, Remarks } from '../model.js';

const isString = (value: unknown): boolean => typeof value === 'string';

const KEYS = {
  project_doc_max_bytes: ['a whole number', (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0],
  project_doc_fallback_filenames: ['a list of strings', isStringList],
  project_root_markers: ['a list of strings', isStringList],
  model_instructions_file: ['a string', isString],
  developer_instructions: ['a string', isString],
} as const;

export interface CodexConfig {
  /** From the project root down to the start folder. */
  chain: string[];
  isUntrusted: boolean;
  /** The last layer that sets this key. */
  layerWith(key: keyof typeof KEYS): Settings | undefined;
}

export function readConfig(launch: Launch, codexHome: string | undefined, remarks: Remarks): CodexConfig {
  const { workspace, startFolder } = launch;
  const userPaths = pathsIn([codexHome], ['config.toml']);
  const userLayers = readSettings(workspace, userPaths, parseUserConfig, remarks);
  const userFields = userLayers[0]?.fields ?? {};
  const markers = isStringList(userFields.project_root_markers) ? userFields.project_root_markers : ['.git'];
  const root = markedFolderOf(workspace, startFolder, markers) ?? startFolder;
  const chain = foldersBetween(root, startFolder);
  const trustIn = (folder: string): unknown =>
    workspace.user ? levelIn(userFields, [folder, root, ...checkoutsOf(launch)]) : 'trusted';

  const layers = [...userLayers];
  // Each folder is trusted by itself: an entry for a subfolder does nothing for the root's config.
  for (const folder of chain) {
    const path = childOf(folder, '.codex/config.toml');
    if (userPaths.includes(path) || !workspace.isFile(path)) continue;
    if (trustIn(folder) === 'trusted') layers.push(...readSettings(workspace, [path], parseProjectConfig, remarks));
    else {
      const message = 'project config counts only in a trusted project';
      remarks.skipped.push({ path, reason: 'untrusted', message, help: 'start Codex here and trust the project' });
    }
  }
  haltOnRefusal(layers, remarks);
  return {
    chain,
    // Neither a marked root nor a linked work tree has a say here.
    isUntrusted: levelIn(userFields, [startFolder, ...checkoutsOf(launch).slice(1)]) === 'untrusted',
    layerWith: (key) => layers.findLast(({ fields }) => key in fields),
  };
}

/** The repository's root, and that of its main checkout. */
function checkoutsOf({ workspace, startFolder }: Launch): string[] {
  const root = workspace.user && gitRootOf(workspace, startFolder);
  return root ? [root, mainCheckoutOf(workspace, root)] : [];
}

/** The trust level of the first folder that has one. */
function levelIn(userFields: Fields, folders: readonly string[]): unknown {
  const projects = Object.entries(isFields(userFields.projects) ? userFields.projects : {});
  const levelOf = (at: string): unknown => fieldAt(projects.find(([key]) => portable(key) === at)?.[1], 'trust_level');
  return folders.map(levelOf).find((level) => level !== undefined);
}

const parseUserConfig = oncePer((file: SourceFile): Settings => {
  const parsed = parseToml(stripBom(file.utf8));
  if (parsed.error !== undefined) {
    return refused(file, parsed.offset, `Codex does not start: ${parsed.error}`, 'make it valid TOML, saved as UTF-8');
  }
  const fields = parsed.value;
  for (const [key, [expected, isValid]] of Object.entries(KEYS)) {
    if (key in fields && !isValid(fields[key])) {
      return refused(
        file,
        offsetOf(file, key),
        `Codex does not start: ${key} has the wrong type`,
        `make it ${expected}`,
      );
    }
  }
  return { file, fields, faults: keysUnderTables(file, fields) };
});

const parseProjectConfig = oncePer((file: SourceFile): Settings => {
  const settings = parseUserConfig(file);
  if (!('project_root_markers' in settings.fields)) return settings;
  const ignored = faultAt('bad-settings', file, offsetOf(file, 'project_root_markers'), {
    message: "Codex ignores project_root_markers in a project's config",
    help: 'set it in ~/.codex/config.toml',
  });
  return { ...settings, faults: [...settings.faults, ignored] };
});

// A key appended to the file lands in its last table. Profiles and agents may hold these keys by right.
function keysUnderTables(file: SourceFile, fields: Fields): Fault[] {
  const { profiles: _profiles, agents: _agents, ...others } = fields;
  const tables = Object.values(others).filter(isFields);
  for (const table of tables) tables.push(...Object.values(table).filter(isFields));
  return Object.keys(KEYS)
    .filter((key) => !(key in fields) && tables.some((table) => key in table))
    .map((key) =>
      faultAt('bad-settings', file, offsetOf(file, key), {
        severity: 'error',
        message: `${key} stands under a table header, where Codex ignores it`,
        help: 'move it above the first [table]',
      }),
    );
}

export function offsetOf(file: SourceFile, key: string): number {
  return Math.max(0, file.decoded.text.search(new RegExp(`^[ \\t]*${key}\\b`, 'm')));
}
