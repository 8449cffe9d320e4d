import { type CodeAction, CodeActionKind, type CodeActionParams, type TextEdit } from 'vscode-languageserver';
import type { Document } from '../document/document.js';
import { silencingEdit } from '../features/check/silence.js';
import type { Finding, Fix } from '../rules/finding.js';
import { counted } from '../text/words.js';
import { diagnosticOf } from './diagnostics.js';
import { editIn, offsetIn, rangeOf } from './positions.js';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.agentbrief`;

/** `findings` are those of the document that the editor asks about. */
export function actionsFor(
  params: CodeActionParams,
  file: string,
  document: Document,
  findings: readonly Finding[],
): CodeAction[] {
  const { textDocument, range, context } = params;
  const action = (title: string, kind: string, edits: TextEdit[]): CodeAction => ({
    title: title.replace(/^./, (first) => first.toUpperCase()),
    kind,
    edit: { changes: { [textDocument.uri]: edits } },
  });
  const here = findings.filter(({ line, endLine }) => line <= range.end.line + 1 && endLine >= range.start.line + 1);
  const quickFixes = here.flatMap((finding) => {
    const silencer = silencingEdit(file, document, finding);
    const ignore =
      silencer && action(`ignore this line (${finding.rule})`, CodeActionKind.QuickFix, [editIn(document, silencer)]);
    const fixes = finding.fixes.map((fix) => ({
      ...action(fix.title, CodeActionKind.QuickFix, editsOf(fix)),
      isPreferred: fix.certain,
    }));
    return [...fixes, ...(ignore ? [ignore] : [])].map((each) => ({ ...each, diagnostics: [diagnosticOf(finding)] }));
  });
  const certain = certainFixesOf(document, findings);
  const fixAll = (kind: string): CodeAction =>
    action(
      `fix all: ${counted(certain.length, 'certain fix', 'certain fixes')} in this file`,
      kind,
      certain.flatMap(editsOf),
    );
  const all = [
    ...quickFixes,
    ...(certain.length > 1 && here.some(({ fixable }) => fixable) ? [fixAll(CodeActionKind.QuickFix)] : []),
    ...(certain.length > 0 ? [fixAll(FIX_ALL)] : []),
  ];
  return all.filter(({ kind }) => context.only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`)) ?? true);
}

function editsOf({ edits }: Fix): TextEdit[] {
  return edits.map((edit) => ({ range: rangeOf(edit), newText: edit.text }));
}

// An editor refuses edits that overlap, so of two that meet, the later waits for the next request.
function certainFixesOf(document: Document, findings: readonly Finding[]): Fix[] {
  const taken: { start: number; end: number }[] = [];
  return findings
    .flatMap(({ fixes }) => fixes.filter(({ certain }) => certain))
    .filter((fix) => {
      const spans = editsOf(fix).map(({ range }) => ({
        start: offsetIn(document, range.start),
        end: offsetIn(document, range.end),
      }));
      if (spans.some((span) => taken.some((other) => span.start <= other.end && other.start <= span.end))) return false;
      taken.push(...spans);
      return true;
    });
}
