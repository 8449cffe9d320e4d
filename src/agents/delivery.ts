import { frontMatterOf } from '../document/front-matter.js';
import { oncePer, remembered } from '../text/collections.js';
import { splitLines } from '../text/lines.js';
import type { SourceFile } from '../workspace/source.js';
import type { Load, Trace } from './model.js';
import { isArrival } from './trace.js';

/** At start, after a read of a file, or only when the model or the user asks for it. */
export type Timing = 'start' | 'read' | 'request';

/** What a session gets of one file. */
export interface Receipt {
  file: SourceFile;
  /** Of its first arrival. */
  timing: Timing;
  /** 0 for a file that only stands ready: a skill, or a rule that no read has matched. */
  times: number;
  /** The lines that arrive, as `wordingOf` gives them. */
  lines: ReadonlySet<string>;
}

/** By real path, so that a link and its target are one file. */
export type Delivery = ReadonlyMap<string, Receipt>;

// An import on a line of its own, and the marks that agents put round an imported text, tell the model nothing.
const PLUMBING = /^@\S+$|^<!-- (?:Imported from|End of import from|File already processed): .*-->$/;

/** The lines of a text that say something, trimmed. */
export function wordingOf(text: string): ReadonlySet<string> {
  const lines = splitLines(text).map((line) => line.trim());
  return new Set(lines.filter((line) => line !== '' && !PLUMBING.test(line)));
}

// A thousand start folders get the same text of the root's file.
const wordingsOf = oncePer((_file: SourceFile) => new Map<string, ReadonlySet<string>>());

function wordingIn(file: SourceFile, text: string): ReadonlySet<string> {
  return remembered(wordingsOf(file), text, () => wordingOf(text));
}

/** A rule's front matter says when it loads, and each agent's copy says so in other words. */
function withoutScope(text: string): string {
  return text.slice(frontMatterOf(text)?.bodyOffset ?? 0);
}

/** Which text a session gets, when, and how many times. */
export const deliveryOf: (trace: Trace) => Delivery = oncePer((trace) => {
  const receipts = new Map<string, Receipt>();
  const receive = (load: Load, timing: Timing): void => {
    if (load.reason === 'listed') return;
    const { file } = load;
    const lines = wordingIn(file, load.reason.endsWith('rule') ? withoutScope(load.text) : load.text);
    const earlier = receipts.get(file.real);
    if (!earlier) receipts.set(file.real, { file, timing, times: 1, lines });
    else {
      earlier.times += Number(isArrival(load));
      if (lines !== earlier.lines) earlier.lines = new Set([...earlier.lines, ...lines]);
    }
  };
  const standBy = (file: SourceFile, timing: Timing): void => {
    const lines = wordingIn(file, timing === 'read' ? withoutScope(file.utf8) : file.utf8);
    remembered(receipts, file.real, () => ({ file, timing, times: 0, lines }));
  };
  for (const load of trace.start) receive(load, 'start');
  for (const load of trace.onTouch) receive(load, 'read');
  for (const { file } of trace.scoped) standBy(file, 'read');
  for (const { file } of trace.onRequest) standBy(file, 'request');
  return receipts;
});
