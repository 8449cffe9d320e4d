import { Document } from '../../document/document.js';
import { sectionsOf } from '../../document/outline.js';
import { withLineEnd } from '../../text/lines.js';

export const INDEX_TITLE = 'Where the other instructions are';

/** A file that text has moved to. */
export interface Layer {
  path: string;
  /** When to read it, or what it holds. */
  note: string;
}

/** The root's text with a list of the layers. It is also all that tells Codex, from the root, that they exist. */
export function withLayerIndex(text: string, layers: readonly Layer[], lineEnd: string): string {
  const index = sectionsOf(new Document(text)).find(({ title }) => title === INDEX_TITLE);
  const known = index ? text.slice(index.start, index.end) : '';
  const items = layers
    .filter(({ path }) => !known.includes(`\`${path}\``))
    .map(({ path, note }) => `- \`${path}\`: ${note}`);
  if (items.length === 0) return text;
  const end = text.slice(0, index?.end).trimEnd().length;
  const opening = index
    ? []
    : [
        '',
        `## ${INDEX_TITLE}`,
        '',
        'Before you work in one of these places, read its file unless you already have it.',
        '',
      ];
  const added = withLineEnd(`\n${[...opening, ...items].join('\n')}`, lineEnd);
  return (
    text.slice(0, end) +
    (end === 0 ? added.trimStart() : added) +
    (/\S/.test(text.slice(end)) ? text.slice(end) : lineEnd)
  );
}
