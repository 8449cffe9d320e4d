import type { Code } from 'mdast';
import type { InstructionFile } from '../agents/instruction-files.js';
import type { Document } from '../document/document.js';
import { spanOf, visit } from '../document/markdown.js';
import { holds, surroundingsOf } from '../document/outline.js';
import { isShellBlock } from '../references/commands/shell.js';
import { oncePer } from '../text/collections.js';
import type { Span } from '../text/lines.js';
import { findPersonalData } from '../text/personal-data.js';
import { findPrivatePaths } from '../text/private-paths.js';
import type { Report, Rule } from './rule.js';
import { firstOnEachLine, outsideCode, placeIn } from './support/place.js';

const INTRODUCES_EXAMPLE =
  /\b(?:e\.g\.|examples?\b|such as|like\b|instead of|rather than|not[ :]+[`"']?$|bad\b|wrong\b|(?:never|don't|do not|avoid|no)\b.*\bpaths?\b)|❌|例/i;

const INTRODUCES_OUTPUT =
  /\b(?:outputs?|prints?|printed|shows?|logs?|reports?|returns?|responses?|results?|errors?|fails? with|tracebacks?|stack ?traces?|looks? like|(?:will|should|you) (?:see|get)|expected|examples?|samples?)\b|输出|出力/i;
const LINE_OF_OUTPUT =
  /^\s*(?:at |File "|-->|#\s*(?:=>|→|output)|[✓✔✗✘]|\[?(?:error|warn(?:ing)?|info|debug|panic|fatal)\b)|^\w*(?:Error|Exception)\b/i;

const STOCK_PERSON = /\b(?:john|jane|alice|bob)(?:[._]?doe)?\b/i;

export const privatePath: Rule = {
  id: 'private-path',
  summary: "An absolute path into one person's home folder, or, as a hint, their email address or phone number.",
  needs: 'file',
  coversSettings: true,
  *check(file): Iterable<Report> {
    const isMeant = (span: Span): boolean => !isExample(file, span) && !isOutput(file, span);
    const paths = firstOnEachLine(file, findPrivatePaths(file.document.text)).filter(isMeant);
    // One person's list of permissions may hold a hundred, and needs one finding.
    for (const { home, start } of file.kind === 'settings' ? paths.slice(0, 1) : paths) {
      yield {
        ...placeIn(file, start),
        severity: 'warning',
        message: `this path is in ${home}, which only one person's machine has`,
        help: 'write it from the repository root, or from ~',
      };
    }
    if (file.kind === 'settings') return;
    const data = outsideCode(file.document, findPersonalData(file.document.text));
    for (const { kind, start } of firstOnEachLine(file, data).filter(isMeant)) {
      yield {
        ...placeIn(file, start),
        severity: 'hint',
        message: `a person's ${kind} goes to the model's provider with this file`,
        help: 'name a role or a shared channel instead',
      };
    }
  },
};

function isExample({ document }: InstructionFile, { start }: Span): boolean {
  const { column } = document.lines.positionAt(start);
  const before = document.text.slice(start - Math.min(column - 1, 100), start);
  const isSampleData = /: ?["']$/.test(before) && STOCK_PERSON.test(document.text.slice(start, start + 30));
  return isSampleData || INTRODUCES_EXAMPLE.test(before);
}

/** What a program printed on somebody's machine is no instruction to go there. */
function isOutput({ document }: InstructionFile, { start }: Span): boolean {
  const { line, column } = document.lines.positionAt(start);
  const text = document.lines.textOf(line);
  const block = codeBlocksOf(document).find((node) => holds(spanOf(node), { start, end: start }));
  if (!block)
    return /\b(?:prints|outputs|shows|returns|fails with|you will see):? [`"][^`"]*$/i.test(
      text.slice(0, column - 1).slice(-200),
    );
  if (LINE_OF_OUTPUT.test(text)) return true;
  const prompt = /^\s*[$%❯] /m;
  if (prompt.test(block.value)) return !prompt.test(text) && !document.lines.textOf(line - 1).endsWith('\\');
  if (isShellBlock(block) && block.lang !== 'console') return false;
  const { leadIns, headings } = surroundingsOf(document, block);
  return /^(?:output|log)$/.test(block.lang ?? '') || INTRODUCES_OUTPUT.test(leadIns[0] ?? headings[0] ?? '');
}

const codeBlocksOf = oncePer(({ tree }: Document) => {
  const blocks: Code[] = [];
  visit(tree, (node) => {
    if (node.type === 'code') blocks.push(node);
    return node.type !== 'paragraph';
  });
  return blocks;
});
