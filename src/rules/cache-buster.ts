import { findTimestamps } from '../text/timestamps.js';
import type { Report, Rule } from './rule.js';
import { isInForce } from './support/always-loaded.js';
import { firstOnEachLine, outsideCode, placeIn } from './support/place.js';

export const cacheBuster: Rule = {
  id: 'cache-buster',
  summary: 'A generated timestamp, which changes the prompt even when no rule has changed.',
  needs: 'file',
  *check(file): Iterable<Report> {
    if (!isInForce(file)) return;
    const { document } = file;
    for (const { start, end } of firstOnEachLine(file, outsideCode(document, findTimestamps(document.text)))) {
      yield {
        ...placeIn(file, start),
        // A date alone changes once a day at most.
        severity: document.text.slice(start, end).includes(':') ? 'warning' : 'hint',
        message: 'each time this timestamp is written anew, the cached prompt is lost from here on',
        help: 'have its generator leave it out; git knows when the file changed',
      };
    }
  },
};
