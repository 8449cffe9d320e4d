import { fieldAt } from '../../../document/data.js';
import { oncePer, unique } from '../../../text/collections.js';
import { childOf } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { readArguments, wordSet } from '../arguments.js';
import { allAbove, fileIn, foldersHolding, keysAt, nearest, textAt } from '../manifest-files.js';
import { isLiteralName, isScriptLike, mayProvide } from '../names.js';
import { bestOf, type Lookup, lookUpIn, type Reference, type Runner, taskNamesIn } from '../runner.js';
import { normalName, type PythonProject, pythonProjectIn } from './python-projects.js';

const VALUE_FLAGS = wordSet(`--directory --project -C -P --package --extra --no-extra --group --no-group --only-group
  -w --with --with-editable --with-requirements -p --python --env-file --index --index-url --default-index
  --extra-index-url --resolution --prerelease --exclude-newer --config-file --cache-dir --link-mode --color
  --reinstall-package --refresh-package --upgrade-package --python-preference --python-platform`);

// `uv run` and `poetry run` start any program on the path, and a dependency's program need not bear its name.
const WELL_KNOWN_PROGRAMS = wordSet(`python pip uv uvx poetry pytest py.test coverage tox nox ruff black isort flake8
  pylint mypy dmypy stubtest stubgen pyright basedpyright ty pyrefly zuban bandit pre-commit prek mkdocs zensical mike
  sphinx-build sphinx-autobuild pdoc jupyter ipython marimo uvicorn gunicorn hypercorn granian fastapi flask celery
  django-admin alembic streamlit gradio chainlit twine hatch maturin pdm poe task invoke inv fab doit playwright behave
  robot locust codespell vulture deptry radon tach lint-imports towncrier cz semantic-release bump-my-version hf
  huggingface-cli torchrun accelerate tensorboard wandb mlflow dvc dbt airflow dagster dg prefect modal langgraph adk
  mcp fastmcp litellm scrapy pyinstaller cython pybabel ptw yamllint sqlfluff mdformat pip-audit pip-compile safety
  semgrep ansible ansible-playbook ansible-lint molecule aws cdk sam az gcloud datamodel-codegen textual rq
  bash sh zsh env make just cmake cargo go node npm npx pnpm yarn bun git docker which echo ls cat`);

export const PYTHON: Runner = {
  programs: ['uv', 'poetry'],
  manifests: ['pyproject.toml'],
  tasksIn: pythonProjectIn,
  referencesOf(program, args): Reference[] {
    const { operands, has, valuesOf } = readArguments(args, VALUE_FLAGS, 2);
    const [command, script] = operands;
    if ((command !== 'run' && command !== 'sync') || has('--no-project', '--active')) return [];
    const directory = valuesOf('--directory', '--project', ...(program === 'poetry' ? ['-C', '-P'] : [])).at(-1);
    const isForeign = has('-m', '--module', '-s', '--script', '-w', '--with', '--with-requirements', '--with-editable');
    const scripts = command === 'run' && !isForeign ? taskNamesIn([script]).filter(mayBeOwnScript) : [];
    const declared = (noun: string, namesOf: NamesOf): Reference[] =>
      (program === 'uv' ? valuesOf(`--${noun}`) : []).filter(isLiteralName).map((name) => ({
        noun,
        name,
        directory,
        isPinned: true,
        lookUp: (workspace, folder) => lookUpDeclared(workspace, folder, name, namesOf),
      }));
    return [
      ...declared('package', ({ name }) => (name === undefined ? [] : [name])),
      ...declared('extra', ({ fields }) => keysAt(fields, 'project', 'optional-dependencies')),
      ...declared('group', groupsOf),
      ...scripts.map(
        (name): Reference => ({
          noun: 'script',
          name,
          directory,
          lookUp: (workspace, folder) => lookUpScript(workspace, folder, name),
        }),
      ),
    ];
  },
};

function mayBeOwnScript(name: string): boolean {
  return !name.includes('.') && !WELL_KNOWN_PROGRAMS.has(name.replace(/\d+$/, ''));
}

const projectsOf = oncePer((workspace: Workspace): PythonProject[] =>
  foldersHolding(workspace, ['pyproject.toml']).flatMap((folder) => pythonProjectIn(workspace, folder) ?? []),
);

/** The members of a workspace share one environment, so the scripts and dependencies of all count. */
const environmentOf = oncePer((workspace: Workspace) => {
  const projects = projectsOf(workspace);
  const own = new Set(projects.map((project) => normalName(project.name ?? '')));
  const required = unique(projects.flatMap((project) => project.dependencies.map(({ name }) => name)));
  const scripts = new Set(projects.flatMap(({ names }) => [...names]));
  return { own, scripts, dependencies: required.filter((name) => !own.has(name)) };
});

function lookUpScript(workspace: Workspace, folder: string, name: string): Lookup {
  const above = allAbove(pythonProjectIn, workspace, folder);
  const lookup = bestOf(above.map((project) => lookUpIn(project, name)));
  if (typeof lookup === 'string') return lookup;
  if (
    above.some((project) => fileIn(workspace, project.folder, ['setup.py', 'setup.cfg', name, `${name}/__main__.py`]))
  ) {
    return 'unknown';
  }
  const { own, scripts, dependencies } = environmentOf(workspace);
  if (scripts.has(name) || dependencies.some((dependency) => mayProvide(dependency, name))) return 'unknown';
  if (above.some((project) => isLocked(workspace, project, name) && !own.has(normalName(name)))) return 'unknown';
  // A project without scripts of its own runs other people's programs.
  const hasScripts = above.some(({ names }) => names.size > 0);
  return hasScripts || isScriptLike(name) ? { ...lookup, mayBeProgram: true } : 'unknown';
}

function isLocked(workspace: Workspace, { folder }: PythonProject, name: string): boolean {
  const entry = `name = "${normalName(name)}"`;
  return ['uv.lock', 'poetry.lock'].some((lock) => textAt(workspace, childOf(folder, lock))?.includes(entry));
}

type NamesOf = (project: PythonProject) => string[];

function groupsOf({ fields }: PythonProject): string[] {
  const hasOldStyleGroup = fieldAt(fields, 'tool', 'uv', 'dev-dependencies') !== undefined;
  return [...keysAt(fields, 'dependency-groups'), ...(hasOldStyleGroup ? ['dev'] : [])];
}

function lookUpDeclared(workspace: Workspace, folder: string, name: string, namesOf: NamesOf): Lookup {
  const projects = projectsOf(workspace);
  const known = projects.flatMap(namesOf);
  if (known.map(normalName).includes(normalName(name))) return 'found';
  const isComputed = ({ fields }: PythonProject): boolean =>
    !fields || String(fieldAt(fields, 'project', 'dynamic')).includes('optional-dependencies');
  if (known.length === 0 || projects.some(isComputed)) return 'unknown';
  return { manifest: nearest(pythonProjectIn, workspace, folder)?.manifest, known };
}
