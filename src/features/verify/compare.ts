// Users' files carry no markers, and wrappers change between releases. So files are recognised by their own lines.

import type { Load } from '../../agents/model.js';
import { isArrival } from '../../agents/trace.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { groupBy, sum } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import type { SourceFile } from '../../workspace/source.js';
import { linesOf, opens, type Run, SentText } from './sent-text.js';

export type FileStatus = 'arrived' | 'cut' | 'twice' | 'changed' | 'missing' | 'unexpected';

/** What happened to one file, in one phase of a session. */
export interface Outcome {
  path: string;
  status: FileStatus;
  /** Whether the prediction said just this. */
  agrees: boolean;
  /** How many times it arrived, and how many times it should have. */
  times: number;
  predictedTimes: number;
  /** The first line that did not arrive whole, or not as predicted. */
  line?: number | undefined;
  /** The line at which it should have been cut. */
  predictedLine?: number | undefined;
  /** It is about the file's entry in a list, not about its text. */
  isListed?: boolean | undefined;
}

export interface Candidate {
  path: string;
  file: SourceFile;
}

/** A shorter line could stand in anyone's text. */
const TELLING_LINE = 24;
/** This much of a file's opening is that file, even if the rest is absent. */
const TELLING_OPENING = 400;

type Deviation = { status: 'missing' | 'cut' | 'changed'; line?: number | undefined };

/** Judges the text of a phase against its predicted loads, whose texts are unwrapped in the same way. */
export function compare(text: string, predicted: readonly Load[], candidates: readonly Candidate[]): Outcome[] {
  const sent = new SentText(text);
  // Copied, because a prediction may hold one load twice.
  const loads = predicted.filter((load) => load.text.trim() !== '').map((load) => ({ ...load }));
  const runs = claimWholeTexts(sent, loads);
  const byFile = [...groupBy(loads, (load) => `${load.reason === 'listed'} ${load.path}`).values()];
  const deviations = byFile.map((pieces) =>
    pieces.map((load) => {
      const run = runs.get(load);
      return run ? surplusBeside(sent, run, load, pieces) : claimWhatCame(sent, load);
    }),
  );
  const outcomes = byFile.map((pieces, i) => outcomeOf(pieces, deviations[i] ?? []));

  // Of two files with one text, the predicted one is the likelier source.
  const suspects = [...loads.filter(isArrival), ...candidates];
  for (const { path, file } of suspects.toSorted((a, b) => b.file.bytes.length - a.file.bytes.length)) {
    const times = claimCopies(sent, file);
    if (times === 0) continue;
    const known = outcomes.find((outcome) => outcome.path === path && !outcome.isListed);
    if (known) Object.assign(known, { status: 'twice', agrees: false, times: known.times + times });
    else outcomes.push({ path, status: 'unexpected', agrees: false, times, predictedTimes: 0 });
  }
  return outcomes;
}

// Longest first, because a short text may also stand inside a long one.
function claimWholeTexts(sent: SentText, loads: readonly Load[]): Map<Load, Run> {
  const runs = new Map<Load, Run>();
  const texts = loads.map((load) => ({ load, lines: linesOf(load.text) }));
  for (const { load, lines } of texts.sort((a, b) => b.lines.length - a.lines.length)) {
    const run = sent.find(lines);
    if (run.length < lines.length) continue;
    sent.claim(run);
    runs.set(load, run);
  }
  return runs;
}

/** Notices text that should have been cut off or removed, and arrived next to the rest. */
function surplusBeside(sent: SentText, run: Run, load: Load, pieces: readonly Load[]): Deviation | undefined {
  if (!isArrival(load) || pieces.some((piece) => piece.isContinuation)) return undefined;
  const [own, whole] = [linesOf(load.text), linesOf(load.file.utf8)];
  const [before, after] = [whole[whole.indexOf(own[0] ?? '') - 1], whole[whole.lastIndexOf(own.at(-1) ?? '') + 1]];
  const next = load.truncated ? whole[own.length] : after;
  const hasTail = next !== undefined && sent.at(run.start + run.length) === next;
  const surplus = hasTail ? next : before !== undefined && sent.at(run.start - 1) === before ? before : undefined;
  if (surplus === undefined) return undefined;
  return { status: 'changed', line: load.truncated?.line ?? lineOf(load.file, [surplus], 0) };
}

/** For a text that did not arrive as predicted: how far it did. */
function claimWhatCame(sent: SentText, load: Load): Deviation {
  const own = linesOf(load.text);
  const lines = load.truncated ? linesOf(load.file.utf8) : own;
  const run = sent.find(lines);
  if (run.length === 0 && sent.claimOpeningOf(lines[0] ?? '', TELLING_LINE))
    return { status: 'cut', line: lineOf(load.file, lines, 0) };
  const [next = '', following = ''] = [lines[run.length], sent.at(run.start + run.length)];
  const isCutInLine = run.length > 0 && following !== '' && opens(following, next);
  const hasOpening = lengthOf(lines.slice(0, run.length)) >= Math.min(TELLING_LINE, lengthOf(lines) / 3);
  if (hasOpening) sent.claim({ ...run, length: run.length + Number(isCutInLine) });
  const hasLaterText = lines.slice(run.length).some((line) => line.length >= TELLING_LINE && sent.has(line));
  if (!hasOpening && !hasLaterText) return { status: 'missing' };
  if (run.length === lines.length) return { status: 'changed', line: load.truncated?.line };
  return { status: hasLaterText ? 'changed' : 'cut', line: lineOf(load.file, lines, run.length) };
}

/** Counts the unclaimed copies of a file, with or without what agents remove from it or add to it. */
function claimCopies(sent: SentText, file: SourceFile): number {
  const body = file.utf8.slice(frontMatterOf(file.utf8)?.bodyOffset ?? 0);
  const bare = body.replace(/^ {0,3}<!--.*?-->/gms, '');
  let times = 0;
  for (const lines of [...[file.utf8, body, bare].map(linesOf), longestWithoutImport(bare)]) {
    const enough = Math.min(TELLING_OPENING, lengthOf(lines) / 2);
    for (let run = sent.find(lines); run.length > 0; run = sent.find(lines)) {
      const found = lines.slice(0, run.length);
      const isTelling = run.length === lines.length || lengthOf(found) >= Math.max(TELLING_LINE, enough);
      if (!isTelling || !found.some((line) => /[\p{L}\p{N}]/u.test(line))) break;
      sent.claim(run);
      times++;
    }
  }
  return times;
}

/** An import that is expanded in place breaks a text up. */
function longestWithoutImport(text: string): string[] {
  const stretches = text.split(/^[^@\n]*@.*$/m).map(linesOf);
  const longest = stretches.reduce((best, lines) => (lengthOf(lines) > lengthOf(best) ? lines : best));
  return lengthOf(longest) >= 2 * TELLING_LINE ? longest : [];
}

function outcomeOf(pieces: readonly [Load, ...Load[]], deviations: readonly (Deviation | undefined)[]): Outcome {
  const { path, reason } = pieces[0];
  const predictedLine = pieces.find((load) => load.truncated)?.truncated?.line;
  const openings = deviations.filter((_, i) => !pieces[i]?.isContinuation);
  const times = openings.filter((deviation) => deviation?.status !== 'missing').length;
  const counts = {
    path,
    times,
    predictedTimes: openings.length,
    predictedLine,
    isListed: reason === 'listed' || undefined,
  };
  const index = deviations.findIndex(Boolean);
  const [deviation, piece] = [deviations[index], pieces[index]];
  if (!deviation || !piece) {
    const status = predictedLine ? 'cut' : times > 1 ? 'twice' : 'arrived';
    return { ...counts, status, agrees: true, line: predictedLine };
  }
  if (!piece.isContinuation) return { ...counts, ...deviation, agrees: false };
  return {
    ...counts,
    status: 'changed',
    agrees: false,
    line: deviation.line ?? lineOf(piece.file, linesOf(piece.text), 0),
  };
}

/** Where the line at `index` of a text made from a file stands in that file. */
function lineOf(file: SourceFile, lines: readonly string[], index: number): number {
  const own = splitLines(file.utf8).map((line) => line.trim());
  let at = -1;
  for (const [i, line] of lines.slice(0, index + 1).entries()) {
    const found = own.indexOf(line, at + 1);
    if (found >= 0) at = found;
    else if (i === index) at++;
  }
  return Math.max(at, 0) + 1;
}

function lengthOf(lines: readonly string[]): number {
  return sum(lines.map((line) => line.length));
}
