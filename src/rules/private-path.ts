import type { InstructionFile } from '../agents/instruction-files.js';
import type { Span } from '../text/lines.js';
import { findPersonalData } from '../text/personal-data.js';
import { findPrivatePaths } from '../text/private-paths.js';
import type { Report, Rule } from './rule.js';
import { firstOnEachLine, outsideCode, placeIn } from './support/place.js';

const INTRODUCES_EXAMPLE =
  /\b(?:e\.g\.|examples?\b|such as|like\b|instead of|rather than|not[ :]+[`"']?$|bad\b|wrong\b|(?:never|don't|do not|avoid|no)\b.*\bpaths?\b)|❌|例/i;

const STOCK_PERSON = /\b(?:john|jane|alice|bob)(?:[._]?doe)?\b/i;

export const privatePath: Rule = {
  id: 'private-path',
  summary: "An absolute path into one person's home folder, or, as a hint, their email address or phone number.",
  needs: 'file',
  coversSettings: true,
  *check(file): Iterable<Report> {
    const isMeant = (span: Span): boolean => !isExample(file, span);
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
