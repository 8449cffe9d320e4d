import type { Finding, Fix, Severity, TextEdit } from '../../rules/finding.js';
import { RULES } from '../../rules/list.js';
import { maskSecrets } from '../../text/secrets.js';
import { VERSION } from '../../text/version.js';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', hint: 'note' };

/** A SARIF 2.1.0 log. It has no fingerprints: GitHub's upload step adds its own. */
export function sarifLog(findings: readonly Finding[]): object {
  const rules = RULES.map(({ id, summary }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
    help: { text: `${summary} Run "agentbrief explain ${id}" for an example and the reason.` },
  }));
  const results = findings.map(({ rule, severity, file, message, help, agents, fixable, fixes, ...range }) => ({
    ruleId: rule,
    ruleIndex: rules.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: messageOf(`${message}\n${help}`),
    locations: [
      {
        physicalLocation: {
          artifactLocation: artifactAt(file),
          region: regionOf(range),
        },
      },
    ],
    ...(fixes.length > 0 && { fixes: fixes.map((fix) => sarifFix(file, fix)) }),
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

function sarifFix(file: string, { title, certain, edits }: Fix): object {
  const replacements = edits.map((edit) => ({ deletedRegion: regionOf(edit), insertedContent: { text: edit.text } }));
  return {
    description: messageOf(title),
    artifactChanges: [{ artifactLocation: artifactAt(file), replacements }],
    properties: { certain },
  };
}

// In a SARIF message, single braces mark a placeholder.
function messageOf(text: string): object {
  return { text: text.replace(/[{}]/g, '$&$&') };
}

function regionOf({ line, column, endLine, endColumn }: Omit<TextEdit, 'text'>): object {
  return { startLine: line, startColumn: column, endLine, endColumn };
}

function artifactAt(file: string): object {
  return { uri: maskSecrets(file).split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}
