import { textAt } from '../../references/commands/manifest-files.js';
import { isCoveredBy } from '../../references/commands/start-folders.js';
import { unique } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import { globMatcher } from '../../workspace/glob.js';
import { nameOf, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isAppendOnly } from './conventions.js';

/** The files that an agent must leave alone, as paths or patterns from the root. Folders end in "/". */
export interface Landmarks {
  generated: string[];
  vendored: string[];
  /** Only where history shows that they are not changed once they are added. */
  migrations: string[];
}

const MOST_OF_A_KIND = 4;
const LOCK_FILE = /lock|^go\.sum$/i;
const VENDORED_FOLDER = /^(?:[^/]+\/)?(?:vendor(?:ed)?|third[-_]?party)$/i;
const GENERATED_FOLDER = /^_*generated_*$/;
const GENERATED_ENDING = /(?:\.pb\.go|_gen\.go|_pb2\.py|\.(?:gen|generated)\.\w+|\.g\.dart)$/;
const MIGRATIONS_FOLDER = /(?:^|\/)(?:migrations|db\/migrate|alembic\/versions)$/;
const PLAIN_PATTERN = /^[\p{L}\p{N}_./*-]+$/u;

export function landmarksOf(workspace: Workspace): Landmarks {
  const { index } = workspace;
  const isOwn = (path: string): boolean =>
    isCoveredBy([''], path) && !/(?:^|\/)(?:\.|_*tests?_*\/|spec\/|docs\/)/.test(path);
  const folders = (fits: (folder: string) => boolean): string[] =>
    [...index.folders()].filter((folder) => fits(folder) && isOwn(folder)).map((folder) => `${folder}/`);
  const endings = index.paths.filter((path) => GENERATED_ENDING.test(path) && isOwn(path));
  return {
    generated: few([
      ...marked(workspace, 'generated'),
      ...folders((folder) => GENERATED_FOLDER.test(nameOf(folder))),
      ...endings
        .filter((path) => !GENERATED_FOLDER.test(nameOf(parentOf(path))))
        .map((path) => `**/*${GENERATED_ENDING.exec(path)?.[0]}`),
    ]),
    vendored: few([
      ...[...index.folders()]
        .filter((folder) => VENDORED_FOLDER.test(folder) && isOwn(parentOf(folder)))
        .map((folder) => `${folder}/`),
      ...marked(workspace, 'vendored').filter((glob) => /vendor|third|extern|deps/i.test(glob)),
    ]),
    migrations: few(folders((folder) => MIGRATIONS_FOLDER.test(folder))).filter((folder) =>
      isAppendOnly(workspace, folder),
    ),
  };
}

/** The patterns that .gitattributes marks so, and that match a file. */
function marked(workspace: Workspace, kind: 'generated' | 'vendored'): string[] {
  return splitLines(textAt(workspace, '.gitattributes') ?? '').flatMap((line) => {
    const [pattern = '', ...attributes] = line.trim().split(/\s+/);
    if (!attributes.some((attribute) => attribute.replace('=true', '') === `linguist-${kind}`)) return [];
    if (!PLAIN_PATTERN.test(pattern) || LOCK_FILE.test(nameOf(pattern))) return [];
    const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
    return workspace.index.paths.some(globMatcher(glob)) ? [glob] : [];
  });
}

function few(paths: readonly string[]): string[] {
  const all = unique(paths.map((path) => path.replace(/\/\*+$/, '/')));
  return all
    .filter((path) => !all.some((other) => other !== path && other.endsWith('/') && path.startsWith(other)))
    .filter((path) => PLAIN_PATTERN.test(path))
    .slice(0, MOST_OF_A_KIND);
}
