import type { Budget, Source } from '../../features/map/page-data.js';
import { sum } from '../../text/collections.js';
import { formatNumber } from '../../text/words.js';
import { data, listOf } from './data.js';
import { element, withAttributes, withShare } from './dom.js';

const LEAST_LABELLED_SHARE = 0.12;

export function usedOf(budget: Budget): number {
  return sum(listOf(data.sources, budget.sources).map(({ bytes }) => bytes));
}

/** The files side by side, with a mark at the limit. `scale` is the number of bytes that the whole track stands for. */
export function budgetBar(budget: Budget, scale: number, labelOf?: (source: Source) => string): HTMLElement {
  const used = usedOf(budget);
  const segments = listOf(data.sources, budget.sources).map((source) => {
    const share = source.bytes / scale;
    const segment = withShare(element('span.segment', share >= LEAST_LABELLED_SHARE && labelOf?.(source)), share);
    return withAttributes(segment, { title: `${source.path}: ${formatNumber(source.bytes)} bytes` });
  });
  const beyond = withShare(element('span.beyond'), Math.max(0, Math.min(used, scale) - budget.limit) / scale);
  const layers = [element('span.segments', segments), beyond, element('span.limit')];
  const bar = element(labelOf ? 'span.budget.large' : 'span.budget', layers);
  bar.style.setProperty('--limit', (budget.limit / scale).toFixed(4));
  return withAttributes(bar, { role: 'img', 'aria-label': describeUse(budget) });
}

export function describeUse(budget: Budget): string {
  const used = usedOf(budget);
  const rest =
    used > budget.limit ? `${formatNumber(used - budget.limit)} over` : `${formatNumber(budget.limit - used)} free`;
  return `${formatNumber(used)} of ${formatNumber(budget.limit)} bytes, ${rest}`;
}
