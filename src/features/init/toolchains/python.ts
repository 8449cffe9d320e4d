import { fieldAt, stringsIn } from '../../../document/data.js';
import { fileIn, textAt } from '../../../references/commands/manifest-files.js';
import { managersFor } from '../../../references/commands/package-managers.js';
import {
  normalName,
  type PythonDependency,
  type PythonProject,
  pythonProjectIn,
} from '../../../references/commands/runners/python-projects.js';
import { unique } from '../../../text/collections.js';
import { childOf } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { generic, type Job, type Offered, type Toolchain } from '../toolchain.js';

const REQUIREMENTS = ['requirements.txt', 'requirements-dev.txt', 'requirements-test.txt', 'dev-requirements.txt'];

type Need = PythonDependency & { isOnlyConfigured?: boolean };

/** For each job, the first of these that the project depends on. With `configs`, its settings are enough. */
const TOOLS: { job: Job; name: string; line: string; configs?: string[] }[] = [
  { job: 'Test', name: 'pytest', line: 'pytest', configs: ['pytest.ini', 'conftest.py', 'tests/conftest.py'] },
  { job: 'Lint', name: 'ruff', line: 'ruff check .', configs: ['ruff.toml', '.ruff.toml'] },
  { job: 'Lint', name: 'flake8', line: 'flake8' },
  { job: 'Type-check', name: 'mypy', line: 'mypy .' },
  { job: 'Type-check', name: 'pyright', line: 'pyright' },
  { job: 'Type-check', name: 'basedpyright', line: 'basedpyright' },
  { job: 'Type-check', name: 'ty', line: 'ty check' },
  { job: 'Format', name: 'black', line: 'black .' },
  { job: 'Format', name: 'ruff', line: 'ruff format .' },
];

export const PYTHON: Toolchain = {
  manifests: ['pyproject.toml', 'requirements.txt', 'setup.py'],
  commandsIn(workspace, folder): Offered[] {
    const project = pythonProjectIn(workspace, folder);
    if (project && !project.fields) return [];
    const manager = project && managersFor(workspace, folder, 'uv')[0]?.program;
    const requirements = manager ? [] : REQUIREMENTS.filter((name) => fileIn(workspace, folder, [name]));
    const declared = [
      ...(project?.dependencies ?? []).filter(({ extra, group }) => !/^docs?$/.test(extra ?? group ?? '')),
      ...requirements.flatMap((name) => requiredBy(workspace, childOf(folder, name))),
    ];

    const lines: Partial<Record<Job, string | undefined>> = {};
    const needed: Need[] = [];
    for (const { job, name, line, configs } of TOOLS) {
      const dependency =
        declared.find((other) => other.name === name) ?? declared.find((other) => bringsPytest(other, name));
      // Poetry cannot run what the project does not depend on.
      const isConfigured =
        configs &&
        manager !== 'poetry' &&
        (fileIn(workspace, folder, configs) || fieldAt(project?.fields, 'tool', name));
      const need = dependency ?? (isConfigured ? { name, isOnlyConfigured: true } : undefined);
      if (lines[job] || !need) continue;
      needed.push(need);
      lines[job] = `${manager ? `${manager} run ` : ''}${manager === 'uv' ? uvFlagsFor(need, project) : ''}${line}`;
    }
    if (needed.length === 0 && !manager && (folder !== '' || project?.name === undefined)) return [];
    return generic({ 'Set up': setUpLine(manager, project, requirements, needed), ...lines });
  },
  isPartOf: (workspace, _folder, above) =>
    pythonProjectIn(workspace, above)?.name !== undefined || isUvWorkspace(workspace, above),
};

function isUvWorkspace(workspace: Workspace, folder: string): boolean {
  return fieldAt(pythonProjectIn(workspace, folder)?.fields, 'tool', 'uv', 'workspace') !== undefined;
}

function bringsPytest({ name }: PythonDependency, tool: string): boolean {
  return tool === 'pytest' && name.startsWith('pytest-');
}

function requiredBy(workspace: Workspace, path: string): PythonDependency[] {
  return (textAt(workspace, path)?.match(/^\w[\w.-]*/gm) ?? []).map((name) => ({ name: normalName(name) }));
}

/** uv installs the default groups by itself, and any other group or extra only when asked. */
function uvFlagsFor({ name, extra, group, isOnlyConfigured }: Need, project: PythonProject | undefined): string {
  if (isOnlyConfigured) return `--with ${name} `;
  if (extra !== undefined) return `--extra ${extra} `;
  const defaults = stringsIn(fieldAt(project?.fields, 'tool', 'uv', 'default-groups') ?? 'dev');
  const included = defaults.flatMap((other) =>
    [fieldAt(project?.fields, 'dependency-groups', other)].flat().map((item) => fieldAt(item, 'include-group')),
  );
  return group === undefined || defaults.includes('all') || [...defaults, ...included].includes(group)
    ? ''
    : `--group ${group} `;
}

function setUpLine(
  manager: string | undefined,
  project: PythonProject | undefined,
  requirements: readonly string[],
  needed: readonly Need[],
): string | undefined {
  const extras = unique(needed.flatMap(({ extra }) => extra ?? []));
  if (manager === 'uv') return 'uv sync';
  if (manager === 'poetry') return extras.length > 0 ? 'poetry install --all-extras' : 'poetry install';
  const sources = [
    ...requirements.map((name) => `-r ${name}`),
    ...(project?.name === undefined ? [] : [extras.length > 0 ? `-e ".[${extras.join(',')}]"` : '-e .']),
    ...unique(needed.flatMap(({ group }) => (group === undefined ? [] : `--group ${group}`))),
    ...needed.filter(({ isOnlyConfigured }) => isOnlyConfigured).map(({ name }) => name),
  ];
  return sources.length > 0 ? `pip install ${sources.join(' ')}` : undefined;
}
