import { Lines, type Span } from '../../text/lines.js';
import { printableLine } from '../../text/printable.js';
import { findSecrets } from '../../text/secrets.js';
import { LARGE_FILE_BYTES } from '../../text/sizes.js';
import { findTimestamps } from '../../text/timestamps.js';
import { formatNumber } from '../../text/words.js';
import type { Section } from './section.js';
import type { Settings } from './settings.js';
import type { Snapshot } from './snapshot.js';
import type { ContextWarning } from './types.js';

export function* warningsAbout({ file, truncated }: Section, settings: Settings): Iterable<ContextWarning> {
  const { path, text } = file;
  const lines = new Lines(text);
  const lineOf = ({ start }: Span): number => file.linesBefore + lines.positionAt(start).line;
  const size = Buffer.byteLength(text);
  if (size > LARGE_FILE_BYTES) {
    yield warning('large', path, 1, `it has ${formatNumber(size)} bytes, over 10 KB, and every request carries it`);
  }
  if (truncated) {
    const budget = `the budget of ${formatNumber(settings.maxBytes)} bytes`;
    yield warning('truncated', path, truncated.line, `${budget} leaves out this line and all after it`);
  }
  if (file.leavesRepository) yield warning('outside-link', path, 1, 'it is a link to a file outside the repository');
  for (const secret of findSecrets(text)) {
    const outcome = settings.maskSecrets ? 'it is masked for the model' : 'masking is off';
    yield warning('secret', path, lineOf(secret), `a secret (${secret.kind}); ${outcome}`);
  }
  for (const stamp of findTimestamps(text)) {
    yield warning('timestamp', path, lineOf(stamp), 'a generated timestamp; each new one empties the prompt cache');
  }
}

export function caseWarnings(snapshot: Snapshot, folders: readonly string[]): ContextWarning[] {
  return folders
    .flatMap((folder) => snapshot.misspeltIn(folder) ?? [])
    .map(({ path, wanted }) => warning('wrong-case', path, 1, `it is not loaded; rename it to ${wanted}`));
}

function warning(kind: ContextWarning['kind'], path: string, line: number, remark: string): ContextWarning {
  return { kind, path, line, message: `${printableLine(path)}:${line}: ${remark}` };
}
