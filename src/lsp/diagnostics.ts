import { type Diagnostic, DiagnosticSeverity, DiagnosticTag } from 'vscode-languageserver';
import type { InstructionFile } from '../agents/instruction-files.js';
import { AGENTS } from '../agents/registry.js';
import { CONFIG_FILE } from '../config/load.js';
import type { Finding, Severity } from '../rules/finding.js';
import type { Project } from '../rules/project.js';
import { oncePer } from '../text/collections.js';
import type { AgentbriefError } from '../text/errors.js';
import { maskSecrets } from '../text/secrets.js';
import { listed } from '../text/words.js';
import { rangeIn, rangeOf } from './positions.js';

const SOURCE = 'agentbrief';
const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Hint,
};

export const diagnosticOf: (finding: Finding) => Diagnostic = oncePer((finding) => ({
  range: rangeOf(finding),
  severity: SEVERITIES[finding.severity],
  source: SOURCE,
  code: finding.rule,
  message: `${finding.message}\n→ ${finding.help}`,
}));

/** An error that keeps `check` from running, on the line of the config or baseline that it names. */
export function diagnosticOfError({ message }: AgentbriefError): { file: string; diagnostic: Diagnostic } {
  const [, file = CONFIG_FILE, line = '1', cause = message] = /^([\w.-]+\.json):(\d+): (.*)$/s.exec(message) ?? [];
  const range = { start: { line: Number(line) - 1, character: 0 }, end: { line: Number(line), character: 0 } };
  return {
    file,
    diagnostic: { range, severity: DiagnosticSeverity.Error, source: SOURCE, message: maskSecrets(cause) },
  };
}

/** Fades the text that a size limit keeps from an agent, also where a baseline or a comment hides the finding. */
export function fadedTextOf({ workspace, survey, team }: Project, file: InstructionFile): Diagnostic[] {
  const homes = file.folders.map((folder) => workspace.absolute(folder));
  const cuts = team.agents.flatMap((agent) => {
    const lines = homes
      .flatMap((home) => [home, workspace.root].map((start) => survey.regionOf(home).traceFrom(agent, start)))
      .flatMap(({ start, onTouch, skipped }) => [
        ...[...start, ...onTouch].flatMap((load) => (load.file === file.source ? (load.truncated?.line ?? []) : [])),
        ...skipped
          .filter(({ reason }) => reason === 'over-budget' || reason === 'too-large')
          .flatMap(({ path }) => (workspace.resolve(path).real === file.source.real ? 1 : [])),
      ]);
    return lines.length > 0 ? { name: AGENTS[agent].name, line: Math.min(...lines) } : [];
  });
  const { document } = file;
  return [...new Set(cuts.map(({ line }) => line))].map((line) => ({
    range: rangeIn(document, { start: document.lines.startOf(line), end: document.text.length }),
    severity: DiagnosticSeverity.Hint,
    tags: [DiagnosticTag.Unnecessary],
    source: SOURCE,
    message: `a size limit keeps this text from ${listed(cuts.filter((cut) => cut.line === line).map(({ name }) => name))}`,
  }));
}
