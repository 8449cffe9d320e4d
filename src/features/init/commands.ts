import { foldersHolding } from '../../references/commands/manifest-files.js';
import { isCoveredBy } from '../../references/commands/start-folders.js';
import { unique } from '../../text/collections.js';
import { compareText } from '../../text/words.js';
import { upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oneTestIn, selectsTests } from './one-test.js';
import { JOBS, type Job, type Offered, type Toolchain } from './toolchain.js';
import { GO, GRADLE, MAVEN, RUST } from './toolchains/compiled.js';
import { NODE } from './toolchains/node.js';
import { PYTHON } from './toolchains/python.js';
import { TASK_RUNNERS } from './toolchains/task-runners.js';
import { type UsedCommand, usedCommandsOf } from './used-commands.js';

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

/** The root's commands, then those of the largest projects below it: as its guide and CI use them, else as its manifests define them. */
export function commandsOf(workspace: Workspace): Commands {
  const projects = TOOLCHAINS.flatMap((toolchain) =>
    foldersOf(workspace, toolchain).map((folder) => ({ toolchain, folder })),
  );
  const used = usedCommandsOf(workspace);
  const byFolder = unique(['', ...projects.map(({ folder }) => folder)]).map((folder) => {
    const here = projects.filter((project) => project.folder === folder);
    const offered = here.flatMap(({ toolchain }) => preferOwn(toolchain.commandsIn(workspace, folder), toolchain));
    const isOwn = offered.some(({ isGeneric }) => !isGeneric);
    return {
      folder,
      isOwn,
      commands: commandsIn(
        workspace,
        folder,
        used.filter((command) => command.folder === folder),
        offered,
      ),
    };
  });
  const root = byFolder.find(({ folder }) => folder === '')?.commands ?? [];
  const below = byFolder.filter(
    ({ folder, commands, isOwn }) =>
      folder !== '' && commands.some(({ job }) => job !== 'Set up') && (isOwn || !isNamedIn(used)),
  );
  const largest = largestOf(
    workspace,
    below.map(({ folder }) => folder),
  );
  const shown = below.filter(({ folder }) => largest.includes(folder)).sort((a, b) => compareText(a.folder, b.folder));
  return {
    listed: [...root, ...shown.flatMap(({ commands }) => commands)],
    hasMore: shown.length < below.length,
    gated: TOOLCHAINS.flatMap((toolchain) => toolchain.gatedIn?.(workspace, '') ?? []).filter(
      (line) => !used.some((command) => command.line === line),
    ),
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

function isNamedIn(used: readonly UsedCommand[]): boolean {
  return used.some(({ job }) => job !== undefined && job !== 'Set up');
}

function commandsIn(
  workspace: Workspace,
  folder: string,
  used: readonly UsedCommand[],
  offered: readonly Ranked[],
): Command[] {
  const tests = used.filter(({ job }) => job === 'Test');
  const isDocumented = isNamedIn(used);
  return (folder === '' ? JOBS : SUBFOLDER_JOBS).flatMap((job): Command | Command[] => {
    if (job === 'One test') {
      const line = oneTestIn(
        workspace,
        folder,
        tests,
        offered.map((command) => command.line),
      );
      return line === undefined ? [] : { job, line, folder };
    }
    // Beside commands that the project names itself, a tool's default way is a guess.
    const defined = offered.filter(
      (command) => command.job === job && !(command.isGeneric && isDocumented && job !== 'Test' && job !== 'Set up'),
    );
    const best = bestOf(
      used.filter((command) => command.job === job && !selectsTests(command.line)),
      defined,
    );
    return (best ? [best] : definedOf(defined, folder)).map(({ line }) => ({ job, line, folder }));
  });
}

/** The guide's before CI's, and the plainest first. A variant gives way to the task with the job's usual name. */
function bestOf(used: readonly UsedCommand[], defined: readonly Ranked[]): UsedCommand | undefined {
  const hasOwnTask = defined.some(({ isGeneric }) => !isGeneric);
  const weightOf = ({ source, rank, line }: UsedCommand): number =>
    (source === 'guide' ? 0 : 1000) + 100 * rank + line.split(' ').length;
  // CI builds and lints in many special ways, for one target or one rule.
  const isSpecial = ({ job, source, line, rank }: UsedCommand): boolean =>
    (rank === 2 && hasOwnTask) ||
    (source === 'ci' && (job === 'Build' || job === 'Lint') && / --(?:target|select|output)\b| -o /.test(line));
  return used.filter((command) => !isSpecial(command)).sort((a, b) => weightOf(a) - weightOf(b))[0];
}

/** A task runner's task usually wraps the bare tool with the project's options, so it takes the tool's place. */
function definedOf(defined: readonly Ranked[], folder: string): Ranked[] {
  const hasTask = defined.some(({ isTask }) => isTask);
  const kept = defined.filter(({ isGeneric }) => !(hasTask && isGeneric));
  return folder !== '' && hasTask ? kept.slice(0, 1) : kept;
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
