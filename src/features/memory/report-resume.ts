import { groupBy } from '../../text/collections.js';
import type { Paint } from '../../text/paint.js';
import { printableLine } from '../../text/printable.js';
import { tableLines } from '../../text/table.js';
import { counted, formatNumber, listed } from '../../text/words.js';
import { MAX_LINES } from './format/pasted-log.js';
import { excerptOf, oneLine } from './format/prose.js';
import type { Observation } from './observation.js';
import type { NoteSummary, TaskSummary } from './summaries.js';
import { closingAdvice, placeOf } from './tasks.js';
import { shellWord } from './tasks-elsewhere.js';

export interface ResumeResult {
  drift: boolean;
  checkpoint: TaskSummary | undefined;
  note: NoteSummary | undefined;
  observations: Observation[];
  /** The recorded commands that only --run runs. */
  commandsNotRun: string[];
  otherTasks: TaskSummary[];
}

/** A label and its text, which may be empty. */
export type Field = [label: string, text: string];

const MOST_OF_A_KIND = 6;
const MOST_TASKS = 8;
const LINES_OF_A_LOG = 8;
const LABEL_WIDTH = 14;
const STATUS_ORDER: Observation['status'][] = ['drift', 'note', 'intact', 'unchecked'];
const DRIFT_WORDS: Partial<Record<Observation['kind'], string>> = {
  check: 'stale',
  rebase: 'history',
  files: 'changed',
};

export function resumeLines(result: ResumeResult, paint: Paint, now: Date): string[] {
  const { checkpoint, note, drift, commandsNotRun, otherTasks } = result;
  const { first, rest } = fieldsOf(result);
  const way = `It lives ${checkpoint && placeOf(checkpoint)}. To go on with it: ${checkpoint?.location?.command}`;
  const footer = [
    commandsNotRun.length > 0 && `--run would run ${counted(commandsNotRun.length, 'recorded command')}, shown above.`,
    drift && checkpoint !== undefined && !checkpoint.location && acceptanceLine(checkpoint),
    ...otherTaskLines(otherTasks),
    ...mergedLines([...(checkpoint ? [checkpoint] : []), ...otherTasks]),
    !checkpoint && !note && otherTasks.length === 0 && 'Start with "agentbrief note" or "agentbrief checkpoint".',
  ].filter((line) => line !== false);
  return [
    [paint.bold(headline(result, now)), ...(checkpoint?.location ? [printableLine(way)] : [])],
    observationLines(result.observations, paint),
    [...first, ...rest.map(shortened)].flatMap((field) => fieldLines(field, paint)),
    footer.map(paint.dim),
  ].flatMap((block, i) => (i > 1 && block.length > 0 ? ['', ...block] : block));
}

export function headline({ checkpoint, note, drift, observations, otherTasks }: ResumeResult, now: Date): string {
  const none = `No open checkpoint${otherTasks.length > 0 ? ' on this branch' : ''}`;
  if (note) return printableLine(`${none}. The latest note, in ${note.path}: ${titleOf(note)}`);
  if (!checkpoint) return `${none} and no note.`;
  const { name, status, savedAt, date } = checkpoint;
  const when = savedAt ? `, saved ${ago(new Date(savedAt), now)}` : date ? `, dated ${date}` : '';
  const isCompared = observations.some((observation) => observation.status === 'intact');
  const verdict = drift ? 'Things have moved since.' : isCompared ? 'No drift found.' : 'Nothing could be compared.';
  return printableLine(`${name} (${status})${when}. ${verdict}`);
}

export function titleOf({ date, title }: { date: string | undefined; title: string }): string {
  return [date, title].filter(Boolean).join(' — ');
}

/** `first` is what to do and what not to; `rest` is background. */
export function fieldsOf({ checkpoint, note }: ResumeResult): { first: Field[]; rest: Field[] } {
  const source = checkpoint ?? note;
  if (!source) return { first: [], rest: [] };
  const next: Field = ['Next step', source.next || 'none is recorded'];
  const others = source.otherSections.map(({ heading, text }): Field => [heading, text]);
  const present = (fields: Record<string, string>): Field[] => Object.entries(fields).filter(([, text]) => text !== '');
  if ('goal' in source) {
    const { boundaries, rollback, goal, state, sources, path } = source;
    // A short state has been quoted whole, as unchecked.
    const longState = excerptOf(state).endsWith('…') ? state : '';
    return {
      first: [next, ...present({ Boundaries: boundaries, Rollback: rollback })],
      rest: [...present({ Goal: goal, State: longState, Sources: sources }), ...others, ['Checkpoint', path]],
    };
  }
  const { blockers, notTouched, result, introduction, decisions, changedFiles } = source;
  return {
    first: [next, ...present({ Blockers: blockers, 'Not touched': notTouched })],
    rest: [
      ...present({ Note: introduction, Result: result, Decisions: decisions, 'Changed files': changedFiles }),
      ...others,
    ],
  };
}

export function fieldLines([label, text]: Field, paint: Paint): string[] {
  const head = `${printableLine(oneLine(label))}: `.padEnd(LABEL_WIDTH + 2);
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return lines.map((line, i) => (i === 0 ? paint.bold(head) : ' '.repeat(LABEL_WIDTH + 2)) + line);
}

export function observationLines(observations: readonly Observation[], paint: Paint): string[] {
  const sorted = observations.toSorted((a, b) => STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status));
  const marks = { drift: paint.red('✗'), note: paint.yellow('!'), intact: paint.green('✓'), unchecked: paint.dim('?') };
  return [...groupBy(sorted, ({ status, kind }) => `${status} ${kind}`).values()].flatMap((group) => {
    const [{ status, kind }] = group;
    const word = status === 'drift' ? (DRIFT_WORDS[kind] ?? kind) : kind === 'overlap' ? kind : status;
    // Every command is shown, since --run would run it.
    const most = kind === 'check' || kind === 'probe' ? group.length : MOST_OF_A_KIND;
    const messages = group
      .slice(0, most)
      .map(({ repository, message }) => (repository ? `${repository}: ` : '') + message);
    if (group.length > most) messages.push(`and ${formatNumber(group.length - most)} more`);
    return messages.map((message) => `${marks[status]} ${word.padEnd(LABEL_WIDTH)}${printableLine(message)}`);
  });
}

export function otherTasksLine(tasks: readonly TaskSummary[]): string {
  return printableLine(
    `Also open: ${listed(
      tasks.map(({ name }) => name),
      MOST_TASKS,
    )}. See one with "agentbrief resume NAME".`,
  );
}

function otherTaskLines(tasks: readonly TaskSummary[]): string[] {
  if (tasks.length === 0) return [];
  const rows = tasks.slice(0, MOST_TASKS).map((task) => [`  ${task.name}`, placeOf(task)].map(printableLine));
  const more = tasks.length - rows.length;
  return [
    'Also open; see one with "agentbrief resume NAME":',
    ...tableLines(rows),
    ...(more > 0 ? [`  and ${formatNumber(more)} more, in "agentbrief memory list"`] : []),
  ];
}

export function mergedLines(tasks: readonly TaskSummary[]): string[] {
  const merged = tasks.filter(({ mergedInto }) => mergedInto).slice(0, MOST_TASKS);
  return merged.map((task) => printableLine(closingAdvice(task)));
}

function acceptanceLine({ name }: TaskSummary): string {
  const word = shellWord(name);
  return printableLine(`Once you have looked, "agentbrief checkpoint ${word}" saves the state as it is now.`);
}

// A log that someone pasted by hand would push the next step off the screen.
function shortened([label, text]: Field): Field {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  if (lines.length <= MAX_LINES) return [label, text];
  return [
    label,
    [...lines.slice(0, LINES_OF_A_LOG), `… and ${counted(lines.length - LINES_OF_A_LOG, 'more line')}`].join('\n'),
  ];
}

function ago(then: Date, now: Date): string {
  const minutes = Math.floor((now.getTime() - then.getTime()) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${counted(minutes, 'minute')} ago`;
  return `${minutes < 48 * 60 ? counted(Math.floor(minutes / 60), 'hour') : counted(Math.floor(minutes / 1440), 'day')} ago`;
}
