import type { AgentId } from '../../agents/ids.js';
import { pickTeam } from '../../config/team.js';
import type { Draft } from '../../edit/draft.js';
import { planAndApply } from '../../edit/writer/apply.js';
import { AgentbriefError } from '../../text/errors.js';
import { lineEndOf, splitLines, withLineEnd } from '../../text/lines.js';
import { openRepository } from '../../workspace/open.js';
import { childOf, upwardFrom } from '../../workspace/paths.js';
import { deliveryWarnings } from './budget.js';
import { findDate } from './format/dates.js';
import { folded } from './format/headings.js';
import { outlineOf } from './format/outline.js';
import { asItem, insertBlock, itemsOf, oneLine } from './format/prose.js';
import { Screen } from './screen.js';
import type { Store } from './store.js';

export const AGENTS_FILE = 'AGENTS.md';

const HEADING = /^(?:(?:lasting|key|design|architecture|architectural) )?decisions$|^(?:принятые )?решения$/;

export interface Remembered {
  /** The file that holds the decision. */
  path: string;
  decision: string;
  wasKnown: boolean;
}

/** Writes a decision, and warns when it will not reach the team's agents. `cwd` is absolute. */
export function rememberDecision(
  { workspace }: Store,
  cwd: string,
  typed: string,
  agents?: readonly AgentId[],
): { path: string; decision: string; written: boolean; warnings: string[] } {
  const screen = new Screen(workspace);
  const words = screen.pass('the decision', typed);
  const plan = (draft: Draft): Remembered => planRemember(draft, workspace.relative(cwd), words);
  const { path, decision, wasKnown } = planAndApply(workspace.root, 'remember', plan);
  if (wasKnown) return { path, decision, written: false, warnings: [] };
  const after = openRepository(workspace.root);
  const warnings = [...screen.warnings, ...deliveryWarnings(after, pickTeam(after, agents).agents, path)];
  return { path, decision, written: true, warnings };
}

/** Adds a decision to the nearest AGENTS.md at or above a folder, unless that file or one above it has it already. */
export function planRemember(draft: Draft, folder: string, typed: string): Remembered {
  const decision = undated(oneLine(typed));
  if (wordsOf(decision) === '') throw new AgentbriefError('the decision is empty; say what holds from now on, and why');
  const files = upwardFrom(folder)
    .map((above) => childOf(above, AGENTS_FILE))
    .flatMap((path) => {
      const text = draft.readText(path);
      return text === undefined ? [] : { path, text };
    });
  const holder = files.find(({ text }) => holds(text, decision));
  if (holder) return { path: holder.path, decision, wasKnown: true };
  const { path, text } = files[0] ?? { path: AGENTS_FILE, text: '' };
  draft.writeText(path, withDecision(path, text, asItem(decision)));
  return { path, decision, wasKnown: false };
}

/** The text with a section at its end. */
export function withLastSection(path: string, text: string, section: string): string {
  const updated = insertBlock(text, text.length, section);
  if (outlineOf(updated).headings.some(({ start }) => start >= text.length)) return updated;
  throw new AgentbriefError(`${path} ends in a code block or comment that would hide new text; close it first`);
}

// A date that only stamps the line goes. One that is part of what was decided stays.
function undated(text: string): string {
  const line = text.replace(/^[-*] /, '');
  const date = findDate(line);
  if (!date) return line;
  const [before, after] = [line.slice(0, date.start), line.slice(date.end)];
  if (/^(?:[[(]|on |as of )?$/i.test(before) && (before !== '' || /^ ?[-–—:,]| we\b/i.test(after))) {
    return after.replace(/^[\])]?[-–—:,\s]*/, '');
  }
  return /[[(]$/.test(before) && /^[\])]\.?$/.test(after) ? before.slice(0, -1).trimEnd() + after.slice(1) : line;
}

function holds(text: string, decision: string): boolean {
  const words = wordsOf(decision);
  const statements = [...splitLines(text), ...itemsOf(withLineEnd(text, '\n'))];
  return statements.some((statement) => wordsOf(statement.replace(/^\s*[-*+] /, '')) === words);
}

function wordsOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[`*\\]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[.!;]$/, '');
}

function withDecision(path: string, text: string, item: string): string {
  const { headings } = outlineOf(text);
  const index = headings.findIndex((heading) => HEADING.test(folded(heading.text)));
  if (index < 0) return withLastSection(path, text, `## Decisions\n\n${item}`);
  const end = headings[index + 1]?.start ?? text.length;
  // Reading on past the section shows whether it leaves a code block open.
  withLastSection(path, text.slice(0, end), '# End');
  const before = text.slice(0, end).trimEnd();
  const mark = /^[-*+](?= )/.exec(splitLines(before).findLast((line) => !/^\s/.test(line)) ?? '')?.[0];
  if (!mark) return insertBlock(text, end, item);
  const lineEnd = before.length + text.slice(before.length).search(/[\r\n]|$/);
  return text.slice(0, lineEnd) + lineEndOf(text) + mark + item.slice(1) + text.slice(lineEnd);
}
