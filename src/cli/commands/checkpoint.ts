import { savedCheckpointLines } from '../../features/memory/report.js';
import { checkpointFields, checkRequestOf, readFields, toStatus } from '../../features/memory/requests.js';
import { saveCheckpoint } from '../../features/memory/save-checkpoint.js';
import { realFolder } from '../../workspace/real-folder.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { occasionOf, openStore, printOutcome, type RecordFlags, readStdinFields, required } from './memory-input.js';

export async function run(
  invocation: Invocation,
  [typed]: [string?],
  { stdin, timeout, ...flags }: RecordFlags,
): Promise<ExitCode> {
  const fields = readFields(checkpointFields, [stdin ? await readStdinFields() : {}, { ...flags, name: typed }]);
  const store = openStore(invocation);
  const canAsk = invocation.isInteractive && !stdin;
  const name = await required(fields.name, canAsk, 'A short name for the task', "the checkpoint's name");
  if (canAsk && !store.checkpointPathOf(name)) {
    fields.goal = await required(fields.goal, canAsk, 'What is the goal?', '--goal');
    fields.next = await required(fields.next, canAsk, 'What is the next step?', '--next');
  }
  const request = {
    ...fields,
    ...checkRequestOf(fields),
    name,
    status: fields.status === undefined ? undefined : toStatus(fields.status),
    boundaries: [...(fields.boundaries ?? []), ...(fields.blockers ?? [])],
    files: fields.files?.map(invocation.pathOf),
    repositories: fields.repositories?.map((folder) => realFolder(invocation.pathOf(folder))),
  };
  const saved = await saveCheckpoint(store, request, occasionOf(invocation, timeout));
  printOutcome(invocation, saved, savedCheckpointLines(saved, invocation.paint));
  return 0;
}
