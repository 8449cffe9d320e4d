import { counted } from '../../text/words.js';
import { at, data, findingsByFile, labelOf, sourceOf, sourcesByPath, startOf } from './data.js';
import { button, type Child, element } from './dom.js';
import { findingNote } from './findings.js';
import { linesOfSource, lineTable } from './lines.js';
import { go, type Place } from './place.js';

/** One file by itself, with its findings in place. */
export function fileView({ file, line }: Place): Child {
  const source = sourcesByPath.get(file);
  const findings = findingsByFile.get(file) ?? [];
  const headline = element(
    'div.headline',
    element('h2.path', file),
    button('link', () => go({}), 'Back to the session'),
  );
  if (!source) return [headline, findings.map(findingNote), element('p.empty', 'The page does not hold this text.')];

  const start = at(data.folders, source.folder);
  const receivers = data.agents.flatMap(({ name }, agent) => {
    const { parts } = startOf(at(start.sessions, agent));
    const isLoaded = parts.some((part) => sourceOf(part) === source && part.reason !== 'listed');
    return isLoaded ? button('chip', () => go({ agent, start, read: '' }), name) : [];
  });
  const reach = receivers.length > 0 ? ['it reaches', receivers] : 'no agent starts with it';
  const lines = linesOfSource(source);
  return [
    headline,
    element('p.reach', `${counted(source.bytes, 'byte')}. Started in ${labelOf(start)}, `, reach),
    findings.filter((finding) => finding.line > lines.length).map(findingNote),
    element('div.whole-file', lineTable(lines, findings, line)),
  ];
}
