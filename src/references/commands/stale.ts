// Decides which missing scripts and targets are stale: by history where it knows them, else by their wording.

import type { InstructionFile } from '../../agents/instruction-files.js';
import { historyOf } from '../../workspace/history/history.js';
import { type NameRemoval, nameRemovalsOf } from '../../workspace/history/removed-names.js';
import { textsAt } from '../../workspace/history/snapshots.js';
import { spellingsOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isPortable } from '../audience.js';
import { referencesOf } from '../extract.js';
import { type Origin, originsOf } from '../origins.js';
import { namesOf } from '../paths/spelling.js';
import type { MissingTask } from './missing-names.js';

const PAGE_LENGTH = 2000;

export interface StaleTask extends MissingTask {
  /** Set when history proves it: a manifest defined the name when this commit wrote the line. */
  origin?: Origin;
  removal?: NameRemoval | undefined;
}

export function staleTasksAmong(workspace: Workspace, missing: readonly MissingTask[]): StaleTask[] {
  const history = historyOf(workspace);
  if (!history) return missing.filter(({ isClaimed }) => isClaimed);
  const origins = originsOf(history, missing);
  const placesOf = (task: MissingTask): { origin: Origin; commit: string; path: string }[] =>
    (origins.get(task) ?? []).flatMap((origin) =>
      task.manifests.map((path) => ({ origin, commit: origin.commit.id, path })),
    );
  const textOf = textsAt(history, missing.flatMap(placesOf));
  const proven = missing.flatMap((task) => {
    const definition = definitionOf(task.name);
    const place = placesOf(task).find(
      (each) => (each.origin.isSameLine || task.isInstruction) && definition.test(textOf(each) ?? ''),
    );
    if (!place) return [];
    const isDefinedBy = (line: string, file: string): boolean => file === place.path && definition.test(line);
    return { task, origin: place.origin, since: place.commit, files: [place.path], words: [task.name], isDefinedBy };
  });
  const removals = nameRemovalsOf(workspace, history, proven);
  const stale = new Map(
    proven.flatMap((each): [MissingTask, StaleTask][] => {
      const removal = removals.get(each);
      return removal === 'moved' ? [] : [[each.task, { ...each.task, origin: each.origin, removal }]];
    }),
  );
  return missing.flatMap(
    (task) => stale.get(task) ?? (task.isClaimed && !isStockText(workspace, task.file) ? task : []),
  );
}

/** A page or more of a skill, command or subagent that names no file deep in this repository is about any project. */
function isStockText(workspace: Workspace, file: InstructionFile): boolean {
  if (!isPortable(file) || file.document.text.length < PAGE_LENGTH) return false;
  const isDeepHere = (path: string): boolean =>
    namesOf(path).length > 2 && workspace.index.has(namesOf(path).join('/'));
  return !referencesOf(file.document).paths.some(({ path }) => isDeepHere(path));
}

/** A key of JSON, YAML or TOML, a target, a recipe, a task's table, or the name of a Cargo target. */
function definitionOf(name: string): RegExp {
  const word = spellingsOf(name);
  return new RegExp(
    `^[ \\t]*["'@]?${word}["']?[ \\t]*[:=](?!\\w)|^${word} [^:\\n]*:(?!=)|^\\[tasks\\.["']?${word}["']?\\]|[{,] ?"${word}":|^name = "${word}"`,
    'm',
  );
}
