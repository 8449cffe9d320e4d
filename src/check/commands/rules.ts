import type { Workspace } from '../../workspace/workspace.js';
import type { InstructionFile } from '../instruction-files.js';
import type { Report, Rule } from '../rule.js';
import { commandsOf } from './mentions.js';
import { missingNamesOf } from './missing-names.js';
import { wrongManagerOf } from './wrong-manager.js';

const STALE_COMMAND: Rule = {
  id: 'stale-command',
  summary: 'A script, target or package that a command names and no manifest defines, or the wrong package manager.',
  check: ({ workspace, files }) => files.flatMap((file) => staleCommandsIn(workspace, file)),
};

export const COMMAND_RULES: Rule[] = [STALE_COMMAND];

function staleCommandsIn(workspace: Workspace, file: InstructionFile): Report[] {
  const { document, path, agents } = file;
  return commandsOf(document).flatMap((mention) => {
    const missing = missingNamesOf(workspace, file, mention);
    const faults = missing.length > 0 ? missing : (wrongManagerOf(workspace, file, mention) ?? []);
    return [faults]
      .flat()
      .map((fault) => ({ ...fault, ...document.lines.positionAt(mention.start), file: path, agents }));
  });
}
