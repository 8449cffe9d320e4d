import { foldersHolding } from '../../references/commands/manifest-files.js';
import { isCoveredBy } from '../../references/commands/start-folders.js';
import { groupBy } from '../../text/collections.js';
import { compareText } from '../../text/words.js';
import { upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { JOBS, type Job, type Offered, type Toolchain } from './toolchain.js';
import { GO, GRADLE, MAVEN, RUST } from './toolchains/compiled.js';
import { NODE } from './toolchains/node.js';
import { PYTHON } from './toolchains/python.js';
import { TASK_RUNNERS } from './toolchains/task-runners.js';

export interface Command {
  job: Job;
  line: string;
  /** From the repository root. */
  folder: string;
}

export interface Commands {
  listed: Command[];
  /** Some folders have commands that are not listed. */
  hasMore: boolean;
  /** The root's tasks that deploy, publish or change a database. */
  gated: string[];
}

const TOOLCHAINS: readonly Toolchain[] = [...TASK_RUNNERS, NODE, PYTHON, GO, RUST, MAVEN, GRADLE];

const MAX_SUBFOLDERS = 5;
const MAX_DEPTH = 3;
/** Below the root, only what is needed to verify a change. */
const SUBFOLDER_JOBS: readonly Job[] = ['Set up', 'Build', 'Test', 'Lint', 'Type-check'];
const SIDE_FOLDER = /(?:^|\/)(?:\.|(?:tests?|e2e|docs?|bench\w*|scripts|hack|internal|tools|android|ios)(?:\/|$))/;
/** What can stand in a code span without quoting. */
const PLAIN_PATH = /^[\p{L}\p{N}_./@-]*$/u;

/** The commands that the manifests give: the root's, then those of the largest projects below it. */
export function commandsOf(workspace: Workspace): Commands {
  const projects = TOOLCHAINS.flatMap((toolchain) =>
    foldersOf(workspace, toolchain).map((folder) => ({ toolchain, folder })),
  );
  const byFolder = [...groupBy(projects, ({ folder }) => folder)].map(([folder, here]) => {
    const offered = here.flatMap(({ toolchain }) => preferOwn(toolchain.commandsIn(workspace, folder), toolchain));
    return { folder, commands: merged(offered, folder) };
  });
  const root = byFolder.find(({ folder }) => folder === '')?.commands ?? [];
  const below = byFolder.filter(
    ({ folder, commands }) => folder !== '' && commands.some(({ job }) => job !== 'Set up'),
  );
  const largest = largestOf(
    workspace,
    below.map(({ folder }) => folder),
  );
  const shown = below.filter(({ folder }) => largest.includes(folder)).sort((a, b) => compareText(a.folder, b.folder));
  return {
    listed: [...root, ...shown.flatMap(({ commands }) => commands)],
    hasMore: shown.length < below.length,
    gated: TOOLCHAINS.flatMap((toolchain) => toolchain.gatedIn?.(workspace, '') ?? []),
  };
}

function foldersOf(workspace: Workspace, toolchain: Toolchain): string[] {
  const all = new Set(foldersHolding(workspace, toolchain.manifests));
  return [...all].filter((folder) => {
    if (!PLAIN_PATH.test(folder) || SIDE_FOLDER.test(folder) || !isCoveredBy([''], folder)) return false;
    const above = upwardFrom(folder).slice(1);
    return (
      above.length <= MAX_DEPTH &&
      !above.some((parent) => all.has(parent) && toolchain.isPartOf?.(workspace, folder, parent))
    );
  });
}

type Ranked = Offered & { isTask: boolean };

/** Within one toolchain, a script comes before the bare tool. */
function preferOwn(offered: readonly Offered[], toolchain: Toolchain): Ranked[] {
  return offered
    .filter(
      ({ job, isGeneric }) =>
        !isGeneric || !offered.some((other) => other.job === job && !other.isGeneric && job !== 'Set up'),
    )
    .map((command) => ({ ...command, isTask: !command.isGeneric && TASK_RUNNERS.includes(toolchain) }));
}

/** A task runner's task usually wraps the bare tool with the project's options, so it takes the tool's place. */
function merged(offered: readonly Ranked[], folder: string): Command[] {
  return (folder === '' ? JOBS : SUBFOLDER_JOBS).flatMap((job) => {
    const all = offered.filter((command) => command.job === job);
    const hasTask = all.some(({ isTask }) => isTask);
    const kept = all.filter(({ isGeneric }) => !(hasTask && isGeneric));
    return (folder !== '' && hasTask ? kept.slice(0, 1) : kept).map(({ line }) => ({ job, line, folder }));
  });
}

function largestOf({ index }: Workspace, folders: readonly string[]): readonly string[] {
  if (folders.length <= MAX_SUBFOLDERS) return folders;
  const sizes = new Map(folders.map((folder) => [folder, 0]));
  for (const folder of index.folders()) {
    for (const above of upwardFrom(folder)) {
      if (sizes.has(above)) sizes.set(above, (sizes.get(above) ?? 0) + index.childrenOf(folder).size);
    }
  }
  // A project inside another one is mostly built by it.
  const nestingOf = (folder: string): number => upwardFrom(folder).filter((above) => sizes.has(above)).length;
  return [...sizes]
    .sort(([a, sizeA], [b, sizeB]) => nestingOf(a) - nestingOf(b) || sizeB - sizeA)
    .slice(0, MAX_SUBFOLDERS)
    .map(([folder]) => folder);
}
