import { fileIn, textAt } from '../../../check/commands/manifest-files.js';
import { managersFor } from '../../../check/commands/package-managers.js';
import {
  normalName,
  type PythonDependency,
  type PythonProject,
  pythonProjectIn,
} from '../../../check/commands/runners/python-projects.js';
import { fieldAt, stringsIn } from '../../../document/data.js';
import { unique } from '../../../text/collections.js';
import { childOf } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { generic, type Job, type Offered, type Toolchain } from '../toolchain.js';

const REQUIREMENTS = ['requirements.txt', 'requirements-dev.txt', 'requirements-test.txt', 'dev-requirements.txt'];

/** For each job, the first of these that the project declares. */
const TOOLS: { job: Job; name: string; line: string }[] = [
  { job: 'Test', name: 'pytest', line: 'pytest' },
  { job: 'Lint', name: 'ruff', line: 'ruff check .' },
  { job: 'Lint', name: 'flake8', line: 'flake8' },
  { job: 'Type-check', name: 'mypy', line: 'mypy .' },
  { job: 'Type-check', name: 'pyright', line: 'pyright' },
  { job: 'Type-check', name: 'basedpyright', line: 'basedpyright' },
  { job: 'Type-check', name: 'ty', line: 'ty check' },
  { job: 'Format', name: 'black', line: 'black .' },
  { job: 'Format', name: 'ruff', line: 'ruff format .' },
];

export const PYTHON: Toolchain = {
  manifests: ['pyproject.toml', 'requirements.txt'],
  commandsIn(workspace, folder): Offered[] {
    const project = pythonProjectIn(workspace, folder);
    if (project && !project.fields) return [];
    const manager = project && managersFor(workspace, folder, 'uv')[0]?.program;
    const requirements = manager ? [] : REQUIREMENTS.filter((name) => fileIn(workspace, folder, [name]));
    const declared = [
      ...(project?.dependencies ?? []),
      ...requirements.flatMap((name) => requiredBy(workspace, childOf(folder, name))),
    ];

    const lines: Partial<Record<Job, string | undefined>> = {};
    const needed: PythonDependency[] = [];
    for (const { job, name, line } of TOOLS) {
      const dependency =
        declared.find((other) => other.name === name) ?? declared.find((other) => bringsPytest(other, name));
      if (lines[job] || !dependency) continue;
      needed.push(dependency);
      lines[job] =
        manager === 'uv'
          ? `uv run ${uvFlagsFor(dependency, project)}${line}`
          : manager
            ? `${manager} run ${line}`
            : line;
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
function uvFlagsFor({ extra, group }: PythonDependency, project: PythonProject | undefined): string {
  if (extra !== undefined) return `--extra ${extra} `;
  const defaults = stringsIn(fieldAt(project?.fields, 'tool', 'uv', 'default-groups') ?? 'dev');
  const included = defaults.flatMap((name) =>
    [fieldAt(project?.fields, 'dependency-groups', name)].flat().map((item) => fieldAt(item, 'include-group')),
  );
  return group === undefined || defaults.includes('all') || [...defaults, ...included].includes(group)
    ? ''
    : `--group ${group} `;
}

function setUpLine(
  manager: string | undefined,
  project: PythonProject | undefined,
  requirements: readonly string[],
  needed: readonly PythonDependency[],
): string | undefined {
  const extras = unique(needed.flatMap(({ extra }) => extra ?? []));
  if (manager === 'uv') return 'uv sync';
  if (manager === 'poetry') return extras.length > 0 ? 'poetry install --all-extras' : 'poetry install';
  const sources = [
    ...requirements.map((name) => `-r ${name}`),
    ...(project?.name === undefined ? [] : [extras.length > 0 ? `-e ".[${extras.join(',')}]"` : '-e .']),
    ...unique(needed.flatMap(({ group }) => (group === undefined ? [] : `--group ${group}`))),
  ];
  return sources.length > 0 ? `pip install ${sources.join(' ')}` : undefined;
}
