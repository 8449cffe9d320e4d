import { oncePerPath } from '../../../agents/common/cache.js';
import { readArguments, wordSet } from '../arguments.js';
import { allAbove, fieldsAt, fileIn, foldersHolding, keysAt, parseJsonc } from '../manifest-files.js';
import { ANY_NAME, bestOf, lookUpIn, type Reference, type Runner, type Tasks, taskNamesIn } from '../runner.js';
import { packageIn } from './node-packages.js';

const MANIFESTS = ['deno.json', 'deno.jsonc'];
const VALUE_FLAGS = wordSet('-c --config --cwd -f --filter -L --log-level');

const tasksIn = oncePerPath((workspace, folder): Tasks | undefined => {
  const manifest = fileIn(workspace, folder, MANIFESTS);
  if (manifest === undefined) return undefined;
  const fields = fieldsAt(workspace, manifest, parseJsonc);
  return { manifest, names: new Set(keysAt(fields, 'tasks')), patterns: fields ? [] : [ANY_NAME] };
});

export const DENO: Runner = {
  programs: ['deno'],
  manifests: MANIFESTS,
  tasksIn,
  referencesOf(_program, args): Reference[] {
    const { operands, has } = readArguments(args, VALUE_FLAGS, 2);
    if (operands[0] !== 'task' || has('-c', '--config', '--eval')) return [];
    const isForMembers = has('-r', '--recursive', '-f', '--filter');
    return taskNamesIn([operands[1]]).map((name) => ({
      noun: 'task',
      name,
      isPinned: isForMembers,
      lookUp: (workspace, start) => {
        const folders = isForMembers ? [start, ...foldersHolding(workspace, [...MANIFESTS, 'package.json'])] : [start];
        // Deno also runs the scripts of a package.json, and a member has the tasks of its workspace's root.
        const sources = folders.flatMap((folder) =>
          [tasksIn, packageIn].flatMap((read) => allAbove(read, workspace, folder)),
        );
        return sources.length > 0 ? bestOf(sources.map((tasks) => lookUpIn(tasks, name))) : { known: [] };
      },
    }));
  },
};
