import type { Finding, Fix, TextEdit } from '../../rules/finding.js';
import type { ProposedFix } from '../../rules/rule.js';
import type { RuleReport } from '../../session/run.js';
import { Lines, type Replacement } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import type { Workspace } from '../../workspace/workspace.js';
import { documentAt } from './source-line.js';

export function toFinding(workspace: Workspace, report: RuleReport): Finding {
  const { rule, severity, file, line, column, message, help, agents, fixes: proposed = [] } = report;
  const lines = documentAt(workspace, file)?.lines ?? new Lines('');
  const end = report.end ?? { line, column: Math.max(column, lines.textOf(line).length + 1) };
  return {
    rule,
    severity,
    file,
    line,
    column,
    endLine: end.line,
    endColumn: end.column,
    message: maskSecrets(message),
    help: maskSecrets(help),
    agents: [...agents],
    fixable: proposed.some(({ isCertain }) => isCertain),
    fixes: proposed.filter(canBeShown).map((fix) => toFix(lines, fix)),
  };
}

// A client that applied a masked text would write the mask into the file.
function canBeShown({ edits }: ProposedFix): boolean {
  return edits.every(({ text }) => maskSecrets(text) === text);
}

function toFix(lines: Lines, { title, isCertain, edits }: ProposedFix): Fix {
  return { title: maskSecrets(title), certain: isCertain, edits: edits.map((edit) => toTextEdit(lines, edit)) };
}

function toTextEdit(lines: Lines, { start, end, text }: Replacement): TextEdit {
  const { line: endLine, column: endColumn } = lines.positionAt(end);
  return { ...lines.positionAt(start), endLine, endColumn, text };
}
