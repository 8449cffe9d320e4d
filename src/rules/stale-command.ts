import { isSample } from '../agents/catalog.js';
import type { InstructionFile } from '../agents/instruction-files.js';
import { isBorrowedSkill } from '../references/commands/borrowed-skills.js';
import { brokenManifestsOf } from '../references/commands/manifest-files.js';
import { MAX_COMMANDS } from '../references/commands/mentions.js';
import { missingNamesOf } from '../references/commands/missing-names.js';
import { wrongManagerOf } from '../references/commands/wrong-manager.js';
import { referencesOf } from '../references/extract.js';
import { formatNumber } from '../text/words.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Report, Rule } from './rule.js';

export const staleCommand: Rule = {
  id: 'stale-command',
  summary: 'A script, target or package that a command names and no manifest defines, or the wrong package manager.',
  needs: 'project',
  check({ workspace, files, team }): Report[] {
    const own = files.filter((file) => !isBorrowedSkill(workspace, file));
    const reports = own.flatMap((file) => staleCommandsIn(workspace, file));
    for (const [file, { cause, ...position }] of brokenManifestsOf(workspace)) {
      if (isSample(file)) continue;
      const message = `commands were not checked against this file, which cannot be parsed: ${cause}`;
      reports.push({ severity: 'hint', file, ...position, message, help: 'correct its syntax', agents: team.agents });
    }
    return reports;
  },
};

function staleCommandsIn(workspace: Workspace, file: InstructionFile): Report[] {
  const { document, path, agents } = file;
  const reports: Report[] = [];
  for (const mention of referencesOf(document).commands) {
    const missing = missingNamesOf(workspace, file, mention);
    for (const fault of missing.length > 0 ? missing : [wrongManagerOf(workspace, file, mention)]) {
      if (fault) reports.push({ ...fault, ...document.lines.positionAt(mention.start), file: path, agents });
    }
  }
  const last = referencesOf(document).commands[MAX_COMMANDS - 1];
  if (last) {
    const message = `only the first ${formatNumber(MAX_COMMANDS)} commands of a file are checked, and this is the last of them`;
    reports.push({
      severity: 'hint',
      message,
      help: 'divide the file',
      ...document.lines.positionAt(last.start),
      file: path,
      agents,
    });
  }
  return reports;
}
