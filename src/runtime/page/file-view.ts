import { counted } from '../../text/words.js';
import { findingsByFile, sourcesByPath } from './data.js';
import { button, type Child, element } from './dom.js';
import { findingNote } from './findings.js';
import { linesOfSource, lineTable } from './lines.js';
import { go, type Place } from './place.js';
import { reachRows } from './reach.js';

/** One file by itself, with its findings in place. */
export function fileView({ file, line }: Place): Child {
  const source = sourcesByPath.get(file);
  const findings = findingsByFile.get(file) ?? [];
  const headline = element(
    'div.headline',
    element('h2.path', file),
    button('link', () => go({}), 'Back to the session'),
  );
  if (!source) {
    const notes = findings.map((finding) => [element('p.empty', `Line ${finding.line}`), findingNote(finding)]);
    return [headline, notes, element('p.empty', 'The page does not hold this text.')];
  }
  const lines = linesOfSource(source);
  return [
    headline,
    element('p.empty', `${counted(source.bytes, 'byte')}. Who gets ${line > 0 ? `line ${line}` : 'it'}:`),
    reachRows(source, line),
    findings.filter((finding) => finding.line > lines.length).map(findingNote),
    lineTable(lines, findings, line),
  ];
}
