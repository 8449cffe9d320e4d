import type { AgentId } from '../agents/ids.js';
import { type InstructionFile, instructionFilesIn } from '../agents/instruction-files.js';
import { isArrival } from '../agents/trace.js';
import { FILL, tokensOf } from '../features/split/fit/limits.js';
import { type Option, onRequestOptionsOf, savingOf } from '../features/split/fit/options.js';
import { oncePer, sum, unique } from '../text/collections.js';
import { splitLines, withLineEnd } from '../text/lines.js';
import { LARGE_FILE_BYTES } from '../text/sizes.js';
import { formatRoughly, listed } from '../text/words.js';
import { nearLimit } from './near-limit.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';
import { isAlwaysOn } from './support/always-loaded.js';
import { quoted } from './support/place.js';

const MAX_LINES = 150;
/** Less is not worth a change. */
const LEAST = { tokens: 750, share: 0.1 };
/** Guidance for one kind of task is counted only up to this share of the start. */
const GUIDANCE_SHARE = 0.25;

export const tooLong: Rule = {
  id: 'too-long',
  summary: 'Long instructions at the start of every session, a good part of which few tasks need.',
  needs: 'project',
  knownBy: 'file',
  *check(project): Iterable<Report> {
    const { team, config, survey } = project;
    const files = longFilesOf(project);
    const isNearLimit = (): boolean =>
      config.rules?.['near-limit'] !== 'off' && [...nearLimit.check(project)].length > 0;
    // One hint about size is enough, and whoever has set a budget has decided.
    if (files.length === 0 || team.agents.some((agent) => config.budgets?.[agent]) || isNearLimit()) return;
    // What is cut is `truncated`'s to report, with the same remedy.
    if (team.agents.some((agent) => survey.startIn(agent, project.workspace.root).start.some((load) => load.truncated)))
      return;
    const starts = team.agents.map((agent) => startOf(project, agent, files)).sort((a, b) => b.left - a.left);
    const [start] = starts;
    const saved = start ? start.tokens - start.left : 0;
    const [largest] = start?.options ?? [];
    if (!start || !largest || saved < Math.max(LEAST.tokens, start.tokens * LEAST.share)) return;
    const titles = listed(unique(start.options.map(({ move }) => quoted(move.title))).slice(0, 2));
    const budget = Math.ceil(start.left / FILL / 50) * 50;
    yield {
      file: largest.source.path,
      ...FILE_START,
      agents: largest.source.agents,
      severity: 'hint',
      message: `${start.agent} starts every session with about ${formatRoughly(start.tokens)} tokens, and few tasks need ${titles}`,
      help: `agentbrief split --fit ${budget} --start . would save about ${formatRoughly(saved)}`,
    };
  },
};

/** The root's always-on files, if together they are long. */
const longFilesOf = oncePer((project: Project): InstructionFile[] => {
  const { workspace, team } = project;
  const files = instructionFilesIn(workspace, team.agents, '').filter((file) => isAlwaysOn(project, file));
  // With LF, so that every checkout gives the same answer.
  const text = withLineEnd(files.map(({ document }) => document.text.trimEnd()).join('\n'), '\n');
  return Buffer.byteLength(text) > LARGE_FILE_BYTES || splitLines(text).length > MAX_LINES ? files : [];
});

/** `options` are the largest first. */
function startOf(
  { workspace, survey }: Project,
  agent: AgentId,
  files: readonly InstructionFile[],
): { agent: AgentId; tokens: number; left: number; options: Option[] } {
  const { start } = survey.startIn(agent, workspace.root);
  const loaded = start.filter(isArrival).flatMap((load) => files.find(({ source }) => source === load.file) ?? []);
  const all = loaded.map((file) => onRequestOptionsOf(workspace, file));
  const sure = all.flatMap((options) => outermost(options.filter(({ kind }) => kind !== 'guidance')));
  const tokens = tokensOf(start);
  const total = (options: Option[]): number => sum(options.map((option) => savingOf(option, 'tokens')));
  const saved = Math.max(total(sure), Math.min(total(all.flatMap(outermost)), tokens * GUIDANCE_SHARE));
  const options = sure.length > 0 ? sure : all.flatMap(outermost);
  return { agent, tokens, left: tokens - saved, options: options.sort((a, b) => b.text.length - a.text.length) };
}

function outermost(options: readonly Option[]): Option[] {
  let end = 0;
  return options
    .toSorted((a, b) => a.start - b.start)
    .filter((option) => {
      if (option.start < end) return false;
      end = option.end;
      return true;
    });
}
