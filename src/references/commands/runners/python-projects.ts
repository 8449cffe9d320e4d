import { oncePerPath } from '../../../agents/common/cache.js';
import { type Fields, fieldAt, stringsIn } from '../../../document/data.js';
import { parseToml } from '../../../document/toml.js';
import { entriesAt, type FolderReader, fieldsAt, fileIn, keysAt, stringAt } from '../manifest-files.js';
import { ANY_NAME, type Tasks } from '../runner.js';

/** Its tasks are the scripts that it installs. */
export interface PythonProject extends Tasks {
  folder: string;
  name: string | undefined;
  fields: Fields | undefined;
  dependencies: PythonDependency[];
}

export interface PythonDependency {
  /** In the normal form: lower case, with hyphens. */
  name: string;
  /** Set when only an extra or a group brings it. */
  extra?: string;
  group?: string;
}

export const pythonProjectIn: FolderReader<PythonProject | undefined> = oncePerPath((workspace, folder) => {
  const manifest = fileIn(workspace, folder, ['pyproject.toml']);
  if (manifest === undefined) return undefined;
  const fields = fieldsAt(workspace, manifest, parseToml);
  const poetry = fieldAt(fields, 'tool', 'poetry');
  const scripts = [...keysAt(fields, 'project', 'scripts'), ...keysAt(fields, 'project', 'gui-scripts')];
  const isOpen = !fields || stringsIn(fieldAt(fields, 'project', 'dynamic')).includes('scripts');
  return {
    manifest,
    names: new Set([...scripts, ...keysAt(poetry, 'scripts')]),
    patterns: isOpen ? [ANY_NAME] : [],
    folder,
    name: stringAt(fields, 'project', 'name') ?? stringAt(poetry, 'name'),
    fields,
    dependencies: dependenciesIn(fields),
  };
});

function dependenciesIn(fields: Fields | undefined): PythonDependency[] {
  const named = (requirements: unknown, source?: Omit<PythonDependency, 'name'>): PythonDependency[] =>
    stringsIn(requirements).map((requirement) => ({
      name: normalName(/^[\w.-]*/.exec(requirement)?.[0] ?? ''),
      ...source,
    }));
  const poetry = fieldAt(fields, 'tool', 'poetry');
  return [
    ...named(fieldAt(fields, 'project', 'dependencies')),
    ...named(fieldAt(fields, 'tool', 'uv', 'dev-dependencies')),
    ...named([...keysAt(poetry, 'dependencies'), ...keysAt(poetry, 'dev-dependencies')]),
    ...entriesAt(poetry, 'group').flatMap(([, table]) => named(keysAt(table, 'dependencies'))),
    ...entriesAt(fields, 'dependency-groups').flatMap(([group, list]) => named(list, { group })),
    ...entriesAt(fields, 'project', 'optional-dependencies').flatMap(([extra, list]) => named(list, { extra })),
  ];
}

export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}
