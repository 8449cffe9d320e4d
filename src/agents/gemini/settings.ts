import { fieldAt, stringsIn } from '../../document/data.js';
import { oncePer, unique } from '../../text/collections.js';
import type { SourceFile } from '../../workspace/source.js';
import { pathsIn, resolveWithHome } from '../common/environment.js';
import { haltOnRefusal, parseJsonSettings, readSettings, type Settings, settingFault } from '../common/settings.js';
import type { Launch, Remarks } from '../model.js';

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
  const included = valuesOf('includeDirectories')
    .flatMap(stringsIn)
    .flatMap((entry) => resolveWithHome(launch, startFolder, entry) ?? [])
    .filter((folder) => workspace.isFolder(folder));
  return {
    names: unique([...stringsIn(valuesOf('fileName').at(-1)).map((name) => name.trim()), 'GEMINI.md']).filter(Boolean),
    boundaryMarkers: stringsIn(valuesOf('memoryBoundaryMarkers').at(-1) ?? '.git'),
    workspaceFolders: unique([startFolder, ...included.map((folder) => workspace.resolve(folder).real)]),
    hasFlatImports: valuesOf('importFormat').at(-1) === 'flat',
    respectsGitIgnore: valuesOf('fileFiltering', 'respectGitIgnore').at(-1) !== false,
    respectsGeminiIgnore: valuesOf('fileFiltering', 'respectGeminiIgnore').at(-1) !== false,
  };
}

const parseSettings = oncePer((file: SourceFile): Settings => {
  const settings = parseJsonSettings(file, { comments: true }, 'Gemini CLI does not start');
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
