import type { Finding, Severity } from '../check/finding.js';
import { RULES } from '../check/rules.js';
import { maskSecrets } from '../text/secrets.js';
import { VERSION } from '../text/version.js';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', hint: 'note' };

/** A SARIF 2.1.0 log. It has no fingerprints: GitHub's upload step adds its own. */
export function sarifLog(findings: readonly Finding[]): object {
  const rules = RULES.map(({ id, summary }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
    help: { text: `${summary} Run "agentbrief explain ${id}" for an example and the reason.` },
  }));
  const results = findings.map(({ rule, severity, file, line, column, message, help, agents, fixable }) => ({
    ruleId: rule,
    ruleIndex: rules.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: { text: `${message}\n${help}` },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(file), uriBaseId: '%SRCROOT%' },
          region: { startLine: line, startColumn: column },
        },
      },
    ],
    properties: { agents, fixable },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      { tool: { driver: { name: 'agentbrief', version: VERSION, rules } }, columnKind: 'utf16CodeUnits', results },
    ],
  };
}

function uriOf(file: string): string {
  return maskSecrets(file).split('/').map(encodeURIComponent).join('/');
}
