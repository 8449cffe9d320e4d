import { wordingOf } from '../../agents/delivery.js';
import { type MarkdownNode, parseMarkdown, spanOf } from '../../document/markdown.js';
import { sectionsOf } from '../../document/outline.js';
import { lineEndOf, replaceSpans, type Span, withLineEnd } from '../../text/lines.js';

/** Of a file that began as a copy of the source, what was added to it. Any other file stays whole. */
export function withoutCopyOf(text: string, source: string): string {
  const [own, shared] = [wordingOf(text), wordingOf(source)];
  if ([...shared].filter((line) => own.has(line)).length < shared.size / 2) return text;
  const whole = withLineEnd(`${source.trim()}\n`, lineEndOf(text));
  const at = `\n${text}${lineEndOf(text)}`.indexOf(`\n${whole}`);
  if (at >= 0 && !isInCode(text, at))
    return text.slice(0, at) + text.slice(at + whole.length).replace(/^(?:\r?\n)+/, at === 0 ? '' : '$&');
  return withoutSectionsOf(text, source);
}

function isInCode(text: string, offset: number): boolean {
  return parseMarkdown(text).children.some(
    (node) => node.type === 'code' && spanOf(node).start < offset && offset < spanOf(node).end,
  );
}

function withoutSectionsOf(text: string, source: string): string {
  const sections = partsOf(source).map(({ heading, blocks }) => ({
    heading: heading && sliceOf(source, heading),
    blocks: blocks.map((block) => sliceOf(source, block)),
  }));
  const removals: Span[] = [];
  let keptDepth = 0;
  for (const { heading, depth, blocks } of partsOf(text).reverse()) {
    const title = heading && sliceOf(text, heading);
    const texts = blocks.map((block) => sliceOf(text, block));
    // Under another heading the same words may mean something else, but a file's title only names the file.
    const twin = sections.find(
      (section) => (section.heading === title || depth <= 1) && startsWithAll(texts, section.blocks),
    );
    const copied = twin?.blocks.length ?? 0;
    removals.push(...blocks.slice(0, copied));
    const isEmptied = copied === blocks.length && keptDepth <= depth;
    if (heading && isEmptied && sections.some((section) => section.heading === title)) removals.push(heading);
    else keptDepth = depth;
  }
  return replaceSpans(
    text,
    removals.map((span) => ({ ...span, text: '' })),
  );
}

/** A section without its subsections. */
interface Part {
  heading?: Span;
  depth: number;
  /** Paragraphs, list items and the like, each with the blank lines after it. */
  blocks: Span[];
}

function partsOf(text: string): Part[] {
  return sectionsOf({ text, tree: parseMarkdown(text) }).map(({ heading, blocks, children, start, end }) => {
    const nodes = blocks.flatMap((node): MarkdownNode[] => (node.type === 'list' ? node.children : [node]));
    const starts = [...nodes.map((node) => spanOf(node).start), children[0]?.start ?? end];
    return {
      heading: heading && { start, end: starts[0] ?? end },
      depth: heading?.depth ?? 0,
      blocks: nodes.map((node, i) => ({ start: spanOf(node).start, end: starts[i + 1] ?? end })),
    };
  });
}

function sliceOf(text: string, { start, end }: Span): string {
  return withLineEnd(text.slice(start, end).trim(), '\n');
}

function startsWithAll(items: readonly string[], start: readonly string[]): boolean {
  return start.length > 0 && start.every((item, i) => items[i] === item);
}
