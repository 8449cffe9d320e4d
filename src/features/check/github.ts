import type { Finding, Severity } from '../../rules/finding.js';
import { printableLine } from '../../text/printable.js';
import { bySeverity } from './report.js';

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', hint: 'notice' };

/** Workflow commands, one line each, which GitHub Actions shows as annotations. */
export function githubAnnotations(findings: readonly Finding[]): string[] {
  return bySeverity(findings).map(
    ({ rule, severity, file, line, column, endLine, endColumn, message, help, agents }) => {
      const title = agents.length > 0 ? `${rule} (${agents.join(', ')})` : rule;
      // GitHub takes columns only for an annotation on one line.
      const columns = endLine === line ? `,col=${column},endColumn=${endColumn}` : '';
      const properties = `file=${asProperty(file)},line=${line},endLine=${endLine}${columns},title=${asProperty(title)}`;
      return `::${COMMANDS[severity]} ${properties}::${asData(`${printableLine(message)}\n${printableLine(help)}`)}`;
    },
  );
}

function asData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function asProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}
