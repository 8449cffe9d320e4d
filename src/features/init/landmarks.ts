import { textAt } from '../../references/commands/manifest-files.js';
import { isCoveredBy } from '../../references/commands/start-folders.js';
import { unique } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import { globMatcher } from '../../workspace/glob.js';
import { nameOf, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** The files that an agent must weigh or leave alone, as paths or patterns from the root. Folders end in "/". */
export interface Landmarks {
  contracts: string[];
  pipelines: string[];
  documents: string[];
  generated: string[];
  lockFiles: string[];
  migrations: string[];
}

const MOST_OF_A_KIND = 4;
const CONTRACT = /(?:^|\/)(?:(?:openapi|swagger|asyncapi)\.(?:ya?ml|json)|schema\.(?:prisma|graphql))$/;
const PIPELINES = [
  '.github/workflows/',
  '.gitlab-ci.yml',
  '.circleci/',
  '.buildkite/',
  'Jenkinsfile',
  'azure-pipelines.yml',
];
const DOCUMENTS = ['ARCHITECTURE.md', 'CONTRIBUTING.md', 'DEVELOPMENT.md', 'README.md', 'README.rst', 'docs/', 'doc/'];
const LOCK_FILES = [
  'package-lock.json',
  'pnpm-lock.yaml',
  'yarn.lock',
  'bun.lock',
  'bun.lockb',
  'deno.lock',
  'uv.lock',
  'poetry.lock',
  'Cargo.lock',
  'go.sum',
  'composer.lock',
  'Gemfile.lock',
];
const GENERATED_FOLDER = /^_*generated_*$/;
const GENERATED_ENDING = /(?:\.pb\.go|_pb2\.py|\.(?:gen|generated)\.\w+|\.g\.dart)$/;
const MIGRATIONS_FOLDER = /(?:^|\/)(?:migrations|db\/migrate|alembic\/versions)$/;
const PLAIN_PATTERN = /^[\p{L}\p{N}_./*-]+$/u;

export function landmarksOf(workspace: Workspace): Landmarks {
  const { index } = workspace;
  const present = (paths: readonly string[]): string[] => paths.filter((path) => index.has(path.replace(/\/$/, '')));
  const isOwn = (path: string): boolean =>
    isCoveredBy([''], path) && !/(?:^|\/)(?:\.|_*tests?_*\/|spec\/|docs\/)/.test(path);
  const folders = (fits: (folder: string) => boolean): string[] =>
    [...index.folders()].filter((folder) => fits(folder) && isOwn(folder)).map((folder) => `${folder}/`);
  const endings = index.paths.filter((path) => GENERATED_ENDING.test(path) && isOwn(path));
  return {
    contracts: few(index.paths.filter((path) => CONTRACT.test(path) && isOwn(path))),
    pipelines: present(PIPELINES),
    documents: present(DOCUMENTS),
    generated: few([
      ...markedGenerated(workspace),
      ...folders((folder) => GENERATED_FOLDER.test(nameOf(folder))),
      ...endings
        .filter((path) => !GENERATED_FOLDER.test(nameOf(parentOf(path))))
        .map((path) => `**/*${GENERATED_ENDING.exec(path)?.[0]}`),
    ]),
    lockFiles: present(LOCK_FILES),
    migrations: few(folders((folder) => MIGRATIONS_FOLDER.test(folder))),
  };
}

/** The patterns that .gitattributes marks as generated and that match a file. */
function markedGenerated(workspace: Workspace): string[] {
  return splitLines(textAt(workspace, '.gitattributes') ?? '').flatMap((line) => {
    const [pattern = '', ...attributes] = line.trim().split(/\s+/);
    if (!attributes.some((attribute) => /^linguist-generated(?:=true)?$/.test(attribute))) return [];
    if (!PLAIN_PATTERN.test(pattern) || LOCK_FILES.includes(nameOf(pattern))) return [];
    const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
    return workspace.index.paths.some(globMatcher(glob)) ? [glob] : [];
  });
}

function few(paths: readonly string[]): string[] {
  return unique(paths)
    .filter((path) => PLAIN_PATTERN.test(path))
    .slice(0, MOST_OF_A_KIND);
}
