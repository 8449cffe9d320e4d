import type { InstructionFile } from '../agents/instruction-files.js';
import { AGENTS } from '../agents/registry.js';
import type { Project } from '../rules/project.js';
import { sum } from '../text/collections.js';
import { maskSecrets } from '../text/secrets.js';
import { estimateTokens, tokenCounter } from '../text/tokens.js';
import { counted, formatNumber } from '../text/words.js';
import { isInside } from '../workspace/paths.js';

interface Budget {
  agent: string;
  startFolder: string;
  unit: 'byte' | 'token';
  limit: number;
  used: number;
}

/** A file's tokens, and the room left in the tightest budget that it counts against. */
export function lensTitleOf(project: Project, file: InstructionFile): string {
  const tokens = `about ${counted(estimateTokens(file.document.text), 'token')}`;
  const [tightest] = budgetsOf(project, file).sort((a, b) => b.used / b.limit - a.used / a.limit);
  if (!tightest) return tokens;
  const { agent, startFolder, unit, limit, used } = tightest;
  const room = `${counted(Math.abs(limit - used), unit)} ${used > limit ? 'over' : 'left of'}`;
  const folder = project.workspace.relative(startFolder);
  return maskSecrets(
    `${tokens} · ${room} ${agent}'s ${formatNumber(limit)}${folder && `, when started in ${folder}/`}`,
  );
}

function budgetsOf({ workspace, survey, team, config }: Project, file: InstructionFile): Budget[] {
  const tokensOf = tokenCounter();
  const homes = file.folders.map((folder) => workspace.absolute(folder));
  const below = survey.startFolders.filter((folder) => homes.some((home) => isInside(folder, home)));
  return team.agents.flatMap((id) =>
    below.flatMap((startFolder) => {
      const { start, budget } = survey.startIn(id, startFolder);
      const limit = config.budgets?.[id];
      const whose = { agent: AGENTS[id].name, startFolder };
      const budgets: Budget[] = [];
      if (budget?.files.some(({ path }) => workspace.resolve(path).real === file.source.real)) {
        budgets.push({ ...whose, unit: 'byte', limit: budget.limit, used: budget.used });
      }
      if (limit && start.some((load) => load.file === file.source)) {
        budgets.push({ ...whose, unit: 'token', limit, used: sum(start.map(({ text }) => tokensOf(text))) });
      }
      return budgets;
    }),
  );
}
