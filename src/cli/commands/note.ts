import { addNote } from '../../features/memory/add-note.js';
import { addedNoteLines } from '../../features/memory/report.js';
import { checkRequestOf, noteFields, readFields } from '../../features/memory/requests.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { occasionOf, openStore, printOutcome, type RecordFlags, readStdinFields, required } from './memory-input.js';

export async function run(
  invocation: Invocation,
  [title]: [string?],
  { stdin, timeout, ...flags }: RecordFlags,
): Promise<ExitCode> {
  const fields = readFields(noteFields, [stdin ? await readStdinFields() : {}, { ...flags, title }]);
  const canAsk = invocation.isInteractive && !stdin;
  const request = {
    ...fields,
    ...checkRequestOf(fields),
    title: await required(fields.title, canAsk, 'A title for the note', 'the title'),
    result: await required(fields.result, canAsk, 'What is now true?', '--result'),
    next: await required(fields.next, canAsk, 'What is the next step?', '--next'),
  };
  const note = await addNote(openStore(invocation), request, occasionOf(invocation, timeout));
  printOutcome(invocation, note, addedNoteLines(note, invocation.paint));
  return 0;
}
