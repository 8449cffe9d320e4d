import type { Load, Trace } from '../../../agents/model.js';
import { unique } from '../../../text/collections.js';
import { splitLines } from '../../../text/lines.js';
import type { Phase } from '../phases.js';
import type { Mirror } from './mirror.js';

/** The files for which a copy is no fair test: predicted for only one of the two trees, or emptied in the copy. */
export function lostInCopy(phases: readonly Phase[], original: Trace, copied: Trace, mirror: Mirror): string[] {
  // Lines, not bytes, because paths in a file grow longer in the copy.
  const sizeOf = ({ reason, file }: Load): number => (reason === 'settings' ? 0 : splitLines(file.utf8).length);
  const sizesOf = (loads: readonly Load[]): Map<string, number> =>
    new Map(loads.map((load) => [mirror.original(load.path), sizeOf(load)]));
  return unique(
    phases.flatMap((phase) => {
      const [there, here] = [sizesOf(original[phase]), sizesOf(copied[phase])];
      return [...there.keys(), ...here.keys()].filter((path) => there.get(path) !== here.get(path));
    }),
  );
}
