import type { Finding } from '../../rules/finding.js';
import { groupBy, sum } from '../../text/collections.js';
import { parentOf } from '../../workspace/paths.js';

/** A finding that is shown in full, and those that differ from it only in their folder and numbers. */
type Alike = [Finding, ...Finding[]];

/** The findings of one rule at one level. */
export interface Section {
  shown: Alike[];
  rest: Finding[];
}

const FEWEST_FOLDED = 4;
const MOST_SHOWN_WHOLE = 15;
const SAMPLE_SIZE = 6;
const MOST_SAMPLED_OF_A_RULE = 3;

/** A short report shows everything. A long one shows the first few of each rule. */
export function fold(findings: readonly Finding[]): Section[] {
  const kinds = [...groupBy(findings, ({ rule, severity }) => `${severity} ${rule}`).values()].map(alikeIn);
  const share = Math.min(MOST_SAMPLED_OF_A_RULE, Math.ceil(SAMPLE_SIZE / kinds.length));
  const most = sum(kinds.map(({ length }) => length)) > MOST_SHOWN_WHOLE ? share : MOST_SHOWN_WHOLE;
  return kinds.map((groups) => ({ shown: groups.slice(0, most), rest: groups.slice(most).flat() }));
}

export function unfolded(findings: readonly Finding[]): Section[] {
  return [{ shown: findings.map((finding) => [finding]), rest: [] }];
}

function alikeIn(findings: Finding[]): Alike[] {
  const groups = [...groupBy(findings, shapeOf).values()];
  const folded = groups.filter(({ length }) => length >= FEWEST_FOLDED);
  const taken = new Set(folded.flat());
  const single = findings.filter((finding) => !taken.has(finding)).map((finding): Alike => [finding]);
  return [...folded.sort((a, b) => b.length - a.length), ...single];
}

function shapeOf({ file, message, agents }: Finding): string {
  const folder = parentOf(file);
  const general = folder ? message.replaceAll(`${folder}/`, '').replaceAll(folder, '') : message;
  return `${agents} ${general.replace(/\d[\d,.]*/g, '0')}`;
}
