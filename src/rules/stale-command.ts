import { isSample } from '../agents/catalog.js';
import type { InstructionFile } from '../agents/instruction-files.js';
import { isBorrowedSkill } from '../references/commands/borrowed-skills.js';
import { MAX_COMMANDS } from '../references/commands/mentions.js';
import { brokenManifestsFor, missingTasksIn } from '../references/commands/missing-names.js';
import { type StaleTask, staleTasksAmong } from '../references/commands/stale.js';
import { wrongManagerOf } from '../references/commands/wrong-manager.js';
import { referencesOf } from '../references/extract.js';
import { formatNumber } from '../text/words.js';
import type { Report, Rule } from './rule.js';
import { inBatches } from './support/batches.js';
import { placeIn } from './support/place.js';
import { fixOf, inCommit } from './support/proof.js';

const staleIn = inBatches(missingTasksIn, (workspace, missing) => staleTasksAmong(workspace, missing).map(reportOf));

export const staleCommand: Rule = {
  id: 'stale-command',
  summary: 'A script, target or package that a command names and no manifest defines, or the wrong package manager.',
  needs: 'file',
  check(file, project): Report[] {
    const { workspace, team } = project;
    const { commands } = referencesOf(file.document);
    if (commands.length === 0 || isBorrowedSkill(workspace, file)) return [];
    const stale = staleIn(file, project);
    const managers = commands.flatMap((mention) => {
      const fault = wrongManagerOf(workspace, file, mention);
      const place = fault && placeIn(file, mention);
      if (!fault || !place || stale.some(({ line, column }) => line === place.line && column === place.column))
        return [];
      return { ...place, ...fault };
    });
    const broken = brokenManifestsFor(workspace, file)
      .filter(({ path }) => !isSample(path))
      .map(({ path, cause, line, column }): Report => {
        const message = `commands were not checked against this file, which cannot be parsed: ${cause}`;
        return { severity: 'hint', file: path, line, column, message, help: 'correct its syntax', agents: team.agents };
      });
    const reports = [...stale, ...managers].sort((a, b) => a.line - b.line || a.column - b.column);
    return [...reports, ...broken, ...noticeOfLimit(file)];
  },
};

function reportOf(task: StaleTask): Report {
  const { file, command, mention, fault, guess, origin, removal } = task;
  const name = removal?.to !== undefined && task.known.includes(removal.to) ? removal.to : guess;
  const isRenamed = name !== undefined && name === removal?.to;
  const isProven = isRenamed && removal.isCertain;
  const isNameKnown = file.document.text.slice(mention.start, mention.end) === task.name;
  const fix =
    name && isNameKnown && fixOf(task, { start: mention.start, end: mention.end, text: name }, { name, isProven });
  const when = inCommit(removal ? removal.commit : origin?.commit);
  const help = isRenamed
    ? `it ${isProven ? 'was' : 'seems to have been'} renamed to "${name}" ${when}; name that instead`
    : `${removal ? `it was removed ${when}; ` : origin ? `it was still there ${when}; ` : ''}${fault.help}`;
  return { ...placeIn(file, command), ...fault, help, fixes: fix ? [fix] : undefined };
}

function noticeOfLimit(file: InstructionFile): Report[] {
  const last = referencesOf(file.document).commands[MAX_COMMANDS - 1];
  if (!last) return [];
  const message = `only the first ${formatNumber(MAX_COMMANDS)} commands of a file are checked, and this is the last of them`;
  return [{ ...placeIn(file, last), severity: 'hint', message, help: 'divide the file' }];
}
