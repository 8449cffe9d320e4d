import { fieldAt, stringsIn } from '../../document/data.js';
import { oncePer, unique } from '../../text/collections.js';
import type { SourceFile } from '../../workspace/source.js';
import { isBlank } from '../common/candidates.js';
import { pathsIn, resolveWithHome, variable } from '../common/environment.js';
import {
  haltOnRefusal,
  parseJsonSettings,
  readSettings,
  refused,
  type Settings,
  settingFault,
} from '../common/settings.js';
import type { Launch, Remarks } from '../model.js';

const HALTS = 'Gemini CLI does not start';

export interface GeminiSettings {
  /** The file names to look for. GEMINI.md is always among them. */
  names: string[];
  boundaryMarkers: string[];
  /** The start folder and the included ones, real. */
  workspaceFolders: string[];
  hasFlatImports: boolean;
  respectsGitIgnore: boolean;
  respectsGeminiIgnore: boolean;
}

/** Project settings count only in the start folder itself. */
export function readGeminiSettings(launch: Launch, userFolder: string | undefined, remarks: Remarks): GeminiSettings {
  const { workspace, startFolder } = launch;
  const paths = [...pathsIn([userFolder], ['settings.json']), ...pathsIn([startFolder], ['.gemini/settings.json'])];
  const layers = readSettings(workspace, unique(paths), parseSettings, remarks);
  haltOnRefusal(layers, remarks);
  const valuesOf = (...keys: string[]): unknown[] =>
    layers.map(({ fields }) => fieldAt(fields, 'context', ...keys)).filter((value) => value !== undefined);
  const expanded = (text: string): string =>
    text.replace(/\$(\w+)|\$\{(\w+)\}/g, (whole, bare, braced) => variable(launch, bare ?? braced) ?? whole);
  const included = valuesOf('includeDirectories')
    .flatMap(stringsIn)
    .map(expanded)
    .flatMap((entry) => resolveWithHome(launch, startFolder, entry) ?? []);
  // The repository alone cannot show that a folder is missing.
  const missing = workspace.user && included.find((folder) => !workspace.isFolder(folder));
  if (missing) {
    const message = `${HALTS}: context.includeDirectories names this folder, which does not exist`;
    remarks.halt ??= { path: missing, reason: 'unreadable', message, help: 'create it, or remove it from the list' };
  }
  const present = included.filter((folder) => workspace.isFolder(folder));
  return {
    names: unique([...stringsIn(valuesOf('fileName').at(-1)).map((name) => expanded(name).trim()), 'GEMINI.md']).filter(
      Boolean,
    ),
    boundaryMarkers: stringsIn(valuesOf('memoryBoundaryMarkers').at(-1) ?? '.git'),
    workspaceFolders: unique([startFolder, ...present.map((folder) => workspace.resolve(folder).real)]),
    hasFlatImports: valuesOf('importFormat').at(-1) === 'flat',
    respectsGitIgnore: valuesOf('fileFiltering', 'respectGitIgnore').at(-1) !== false,
    respectsGeminiIgnore: valuesOf('fileFiltering', 'respectGeminiIgnore').at(-1) !== false,
  };
}

const parseSettings = oncePer((file: SourceFile): Settings => {
  if (isBlank(file.utf8)) return refused(file, 0, `${HALTS}: the file is empty`, 'write {} in it, or delete it');
  if (file.utf8.startsWith('\ufeff')) {
    return refused(file, 0, `${HALTS}: the file has a byte order mark`, 'save it as UTF-8 without one');
  }
  const settings = parseJsonSettings(file, { comments: true }, HALTS);
  const names = stringsIn(fieldAt(settings.fields, 'context', 'fileName'));
  const faults = names
    .filter((name) => name.includes('*'))
    .map((name) =>
      settingFault(
        file,
        ['context', 'fileName'],
        `"${name}" matches nothing: globs do not work here`,
        'name each file',
      ),
    );
  const oldNames = stringsIn(settings.fields.contextFileName);
  if (oldNames.some((name) => name !== 'GEMINI.md' && !names.includes(name))) {
    const help = `write "context": { "fileName": ${JSON.stringify(settings.fields.contextFileName)} }`;
    faults.push(settingFault(file, ['contextFileName'], 'Gemini CLI ignores the old key contextFileName', help));
  }
  return { ...settings, faults: [...settings.faults, ...faults] };
});
