import type { LoadReason } from '../../agents/model.js';
import type { Part, Source } from '../../features/map/page-data.js';
import type { Finding } from '../../rules/finding.js';
import { counted, formatRoughly } from '../../text/words.js';
import { at, data, findingsByFile, sourceOf } from './data.js';
import { type Child, element, foldable, paged, withShare } from './dom.js';
import { findingCount } from './findings.js';
import { linesAfterCut, linesOfPart, lineTable, lineTableBeforeCut } from './lines.js';
import { here } from './place.js';

const REASONS: Record<LoadReason, string> = {
  managed: 'set by the organisation',
  user: "the user's own file",
  memory: "the agent's memory",
  extension: 'from an extension',
  settings: 'text in the settings',
  project: 'project file',
  nested: 'nested file',
  rule: 'rule that is always on',
  'scoped-rule': 'rule that matches the file',
  import: 'imported',
  resource: 'named in the settings',
  listed: 'only listed',
  manual: 'manual rule',
  skill: 'skill',
  subagent: 'subagent',
};

const FIRST_SHOWN = 12;

/** Each part under its source and reason. A part opens to its text. `most` is the tokens that fill a bar. */
export function partList(parts: readonly Part[], most: number, isOpen: (part: Part) => boolean): HTMLElement {
  const seen = new Set<number>();
  const isRepeat = parts.map(({ source, continued, reason }) => {
    if (continued || reason === 'listed' || reason === 'settings') return false;
    return seen.has(source) || !seen.add(source);
  });
  const render = (part: Part, index: number): HTMLElement =>
    foldable('part', summaryOf(part, most, isRepeat[index] ?? false), () => bodyOf(part), isOpen(part));
  return paged(parts, render, FIRST_SHOWN);
}

function summaryOf(part: Part, most: number, isRepeat: boolean): Child {
  const { link, reason, via, continued, cut, uncertain, tokens } = part;
  const source = sourceOf(part);
  const why = [
    via === undefined ? REASONS[reason] : `${reason === 'import' ? 'imported' : 'named'} by ${via}`,
    ...(link === undefined ? [] : [`link to ${source.path}`]),
    ...(continued ? ['continued'] : []),
    ...(uncertain ? ['uncertain'] : []),
  ];
  return [
    element('span.part-name', element('span.path', link ?? source.path), element('span.faint', why.join(' · '))),
    cut && element('span.sign.cut', `cut at line ${cut.line}`),
    isRepeat && element('span.sign.twice', 'again'),
    !continued && findingCount(findingsIn(source)),
    element('span.meter', withShare(element('span'), tokens / Math.max(most, 1))),
    element('span.number', formatRoughly(tokens)),
  ];
}

function bodyOf(part: Part): Child {
  const { cut, uncertain } = part;
  const findings = findingsIn(sourceOf(part));
  const lines = linesOfPart(part);
  const last = lines.at(-1)?.number;
  const lost = cut ? linesAfterCut(part) : [];
  return [
    uncertain && element('p.doubt', `Uncertain: ${uncertain}`),
    // The line that a cut splits is on both sides of it. Its findings go with the loss.
    (cut ? lineTableBeforeCut : lineTable)(
      lines,
      lost[0]?.number === last ? findings.filter(({ line }) => line !== last) : findings,
    ),
    cut &&
      element(
        'div.lost',
        element('div.cut-mark', `Cut here. The model never sees the ${counted(lost.length, 'line')} below.`),
        lineTable(lost, findings),
      ),
  ];
}

/** A session leaves out the findings that concern only other agents. */
function findingsIn({ path }: Source): Finding[] {
  const { agent } = at(data.agents, here().agent);
  return (findingsByFile.get(path) ?? []).filter(({ agents }) => agents.length === 0 || agents.includes(agent));
}
