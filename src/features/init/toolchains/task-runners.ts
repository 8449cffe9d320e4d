import type { Runner } from '../../../references/commands/runner.js';
import { COMPOSER } from '../../../references/commands/runners/composer.js';
import { DENO } from '../../../references/commands/runners/deno.js';
import { JUST } from '../../../references/commands/runners/just.js';
import { MAKE } from '../../../references/commands/runners/make.js';
import { MISE } from '../../../references/commands/runners/mise.js';
import { TASK } from '../../../references/commands/runners/task.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { gatedTasks, generic, type Offered, type Toolchain, tasksByJob } from '../toolchain.js';

function taskRunner(runner: Runner, prefix: string, setUp?: string): Toolchain {
  const lineOf = (name: string): string => `${prefix} ${name}`;
  const namesIn = (workspace: Workspace, folder: string): ReadonlySet<string> => {
    const tasks = runner.tasksIn(workspace, folder);
    return new Set([...(tasks?.names ?? [])].filter((name) => !tasks?.needingArguments?.has(name)));
  };
  return {
    manifests: runner.manifests,
    commandsIn: (workspace, folder): Offered[] => [
      ...generic({ 'Set up': setUp }),
      ...tasksByJob(namesIn(workspace, folder), lineOf),
    ],
    gatedIn: (workspace, folder) => gatedTasks(namesIn(workspace, folder), lineOf),
  };
}

export const TASK_RUNNERS: Toolchain[] = [
  taskRunner(JUST, 'just'),
  taskRunner(TASK, 'task'),
  taskRunner(MISE, 'mise run'),
  taskRunner(MAKE, 'make'),
  taskRunner(DENO, 'deno task'),
  taskRunner(COMPOSER, 'composer run', 'composer install'),
];
