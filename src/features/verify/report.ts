import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { counted, listed } from '../../text/words.js';
import type { Phase, PhaseOutcome } from './phases.js';
import type { Verdict } from './verify.js';
import { wireOf } from './wires.js';

const PHASES: Record<Phase, string> = { start: 'at start', onTouch: 'after reading', afterCompact: 'after compaction' };
/** In a phase with more files than this, the plain arrivals share one line. */
const MAX_ROWS = 6;

interface Run {
  verdicts: readonly Verdict[];
  notInstalled: readonly string[];
  afterCompact: boolean;
}

export function describeVerdicts({ verdicts, notInstalled, afterCompact }: Run, paint: Paint): string {
  const blocks = verdicts.map((verdict) => {
    const notes = notesOn(verdict, afterCompact).map((note) => `  ${printableLine(note)}`);
    const rows = verdict.phases.flatMap((phase) => rowsOf(verdict, phase, paint));
    return [headingOf(verdict, paint), ...tableLines(rows).map((line) => `  ${line}`), ...notes].join('\n');
  });
  const agreeing = verdicts.filter(({ status }) => status === 'agrees').length;
  const absent = notInstalled.length > 0 ? ` Not on the PATH: ${notInstalled.join(', ')}.` : '';
  return [...blocks, `${agreeing} of ${counted(verdicts.length, 'agent')} sent what was predicted.${absent}`].join(
    '\n\n',
  );
}

function headingOf({ agent, status, installedVersion }: Verdict, paint: Paint): string {
  const name = paint.bold(`${agent} ${printableLine(installedVersion ?? '(release unknown)')}`);
  if (status === 'agrees') return `${paint.green('✓')} ${name} agrees with the prediction`;
  return `${paint.red('✗')} ${name} ${status === 'differs' ? 'differs from the prediction' : 'could not be verified'}`;
}

function rowsOf({ files }: Verdict, phase: Phase, paint: Paint): string[][] {
  const outcomes = files.filter((file) => file.phase === phase);
  const plain = outcomes.filter(({ status }) => status === 'arrived');
  const folded = new Set(outcomes.length > MAX_ROWS + 1 ? plain.slice(MAX_ROWS) : []);
  const rows = outcomes
    .filter((outcome) => !folded.has(outcome))
    .map((outcome) => {
      const mark = outcome.agrees ? paint.green('✓') : paint.red('✗');
      return [`${mark} ${printableLine(outcome.path)}`, describeOutcome(outcome)];
    });
  if (folded.size > 0) rows.push([`${paint.green('✓')} ${counted(folded.size, 'more file')}`, 'arrived']);
  if (rows.length === 0) rows.push([`${paint.green('✓')} no file, as predicted`]);
  return rows.map((row, i) => [i === 0 ? paint.dim(PHASES[phase]) : '', ...row]);
}

function describeOutcome({
  status,
  agrees,
  times,
  predictedTimes,
  line,
  predictedLine,
  isListed,
  isUncertain,
}: PhaseOutcome): string {
  if (agrees && isUncertain) return `${status}; this is not predictable`;
  const often = (count: number): string => ['never', 'once', 'twice'][count] ?? `${count} times`;
  const predictedCut = predictedLine ? `predicted to be cut at line ${predictedLine}` : 'predicted whole';
  if (isListed && !agrees) return status === 'missing' ? 'not listed as predicted' : 'listed, which was not predicted';
  switch (status) {
    case 'arrived':
      return isListed ? 'listed by name' : 'arrived';
    case 'cut':
      return `cut at line ${line}, ${agrees ? 'as predicted' : predictedCut}`;
    case 'twice':
      return `came ${often(times)}, ${agrees ? 'as predicted' : `predicted ${often(predictedTimes)}`}`;
    case 'changed':
      return predictedLine
        ? `went on further, ${predictedCut}`
        : `came with other text than predicted, from line ${line}`;
    case 'missing':
      return times > 0 ? `missing: came ${often(times)}, predicted ${often(predictedTimes)}` : 'missing';
    case 'unexpected':
      return 'unexpected: it came, and was not predicted';
  }
}

function notesOn(verdict: Verdict, afterCompact: boolean): string[] {
  const { agent, status, phases, unchecked, failure } = verdict;
  if (failure) return [`It ${failure}`, releasesOf(verdict)];
  return [
    afterCompact && !phases.includes('afterCompact') && `Not checked: compaction, which ${agent} cannot be made to do.`,
    unchecked.length > 0 && `Not checked, because the copy differs for them: ${listed(unchecked, 5)}.`,
    verdict.hook && `It ran with this release's hook for delivery, taken as approved; ${verdict.hook}.`,
    status === 'differs' && releasesOf(verdict),
    wireOf(agent).noteOnRelease?.(verdict.installedVersion ?? ''),
  ].filter((note) => typeof note === 'string');
}

function releasesOf({ status, installedVersion, modelledVersion }: Verdict): string {
  const releases = `Installed: ${installedVersion ?? 'unknown'}. Modelled: ${modelledVersion}.`;
  if (status !== 'differs') return releases;
  const cause = installedVersion === modelledVersion ? "This is agentbrief's mistake" : 'Its rules may have changed';
  return `${releases} ${cause}: for these files, go by this result.`;
}
