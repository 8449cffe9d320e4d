import { sum } from '../../text/collections.js';
import { formatNumber } from '../../text/words.js';
import { isBlank } from '../common/candidates.js';
import { cutLoad } from '../common/cut.js';
import type { Load, Remarks } from '../model.js';

export const DEFAULT_BUDGET = 32_768;
const HOW_TO_RAISE = 'raise project_doc_max_bytes in .codex/config.toml';

/** The project's files share one budget of raw bytes, root first. The file that crosses it is cut at that byte. */
export function fitBudget(loads: readonly Load[], limit: number, remarks: Remarks): Load[] {
  const files = loads.map(({ path, file }) => ({ path, bytes: file.bytes.length }));
  remarks.budget = { limit, used: sum(files.map(({ bytes }) => bytes)), files, howToRaise: HOW_TO_RAISE };
  let used = 0;
  return loads.flatMap((load, i) => {
    const room = limit - used;
    // What fits of a file costs nothing if it is blank, and the next file gets the room.
    const isBlankCut = room > 0 && room < load.file.bytes.length && isBlank(load.file.bytes.toString('utf8', 0, room));
    if (isBlankCut) {
      remarks.skipped.push({
        path: load.path,
        reason: 'over-budget',
        message: 'only white space of it fits the budget',
      });
      return [];
    }
    used += load.file.bytes.length;
    if (used <= limit) return load;
    const sizes = files.slice(0, i + 1).map(({ bytes }) => formatNumber(bytes));
    const message = `${sizes.join(' + ')} bytes is over the budget of ${formatNumber(limit)}`;
    const where = i === 0 ? 'this file' : 'this file or those above it';
    const help = `move ${formatNumber(used - limit)} bytes out of ${where}, or ${HOW_TO_RAISE}`;
    if (room > 0) return cutLoad(load, room, { message, help });
    remarks.skipped.push({ path: load.path, reason: 'over-budget', message, help });
    return [];
  });
}
