import type { PageFolder, Source } from '../../features/map/page-data.js';
import { patternFor } from '../../features/why/matching.js';
import { Lines } from '../../text/lines.js';
import { formatNumber } from '../../text/words.js';
import { data, labelOf, textOf } from './data.js';
import { button, type Child, element, paged } from './dom.js';
import { findingLink } from './findings.js';
import { go } from './place.js';
import { reachSummary } from './reach.js';

/** A source that holds the words, with the offset of each place. */
interface Hit {
  source: Source;
  offset: number;
}

const MOST_HITS = 5000;
const CONTEXT_BEFORE = 40;
const CONTEXT_AFTER = 140;

/** Finds words as `why` does. */
export function searchResults(query: string): Child {
  const everywhere = patternFor(query) ?? /(?!)/g;
  const pattern = new RegExp(everywhere.source, 'iu');
  const hits = hitsOf(everywhere);
  const folders = data.folders.filter((folder) => pattern.test(labelOf(folder)));
  const files = data.sources.filter(({ path }) => pattern.test(path));
  const findings = data.findings.filter(({ rule, file, message }) => pattern.test(`${rule} ${file} ${message}`));
  if (hits.length + folders.length + files.length + findings.length === 0) {
    return element('p.empty', `No folder, file, text or finding holds "${query}".`);
  }
  return [
    group('Folders', folders, folderLink, 4),
    group('Files', files, ({ path }) => button('result', () => go({ file: path }), element('span.path', path)), 4),
    group(hits.length < MOST_HITS ? 'Text' : 'Text, the first', hits, (hit) => hitLink(hit, pattern), 20),
    group('Findings', findings, findingLink, 4),
  ];
}

function hitsOf(everywhere: RegExp): Hit[] {
  const hits: Hit[] = [];
  for (const source of data.sources) {
    for (const { index } of textOf(source).matchAll(everywhere)) {
      if (hits.push({ source, offset: index }) === MOST_HITS) return hits;
    }
  }
  return hits;
}

function group<Item>(title: string, items: readonly Item[], render: (item: Item) => Child, first: number): Child {
  const heading = element('h3', title, element('span.number', formatNumber(items.length)));
  return items.length > 0 && element('section.results', heading, paged(items, render, first));
}

function folderLink(start: PageFolder): HTMLElement {
  const content = [element('span.path', labelOf(start)), element('span.faint', start.holds)];
  return button('result', () => go({ start, read: '' }), content);
}

function hitLink({ source, offset }: Hit, pattern: RegExp): HTMLElement {
  const text = textOf(source);
  const { line, column } = new Lines(text).positionAt(offset);
  const match = pattern.exec(text.slice(offset))?.[0] ?? '';
  const before = text.slice(offset - Math.min(column - 1, CONTEXT_BEFORE), offset);
  const [after] = text.slice(offset + match.length, offset + match.length + CONTEXT_AFTER).split(/[\r\n]/, 1);
  return button(
    'result',
    () => go({ file: source.path, line }),
    element('span.path', `${source.path}:${line}`),
    element(
      'span.quotation',
      column > CONTEXT_BEFORE + 1 && '…',
      before,
      element('mark', match.replace(/\s+/g, ' ')),
      after,
    ),
    element('span.facts', reachSummary(source, line)),
  );
}
