import { readFileSync } from 'node:fs';
import type { AgentId } from '../../agents/ids.js';
import { AGENTS } from '../../agents/registry.js';
import { parseJsonFile } from '../../config/json-file.js';
import { configOf } from '../../config/load.js';
import { pickTeam } from '../../config/team.js';
import type { Draft } from '../../edit/draft.js';
import { createDurably } from '../../edit/writer/durable.js';
import { bridgeNotes } from '../../features/bridge/report.js';
import { ADOPTED } from '../../features/bridge/sources.js';
import { type Applied, applyMoves } from '../../features/split/apply.js';
import type { Budgets } from '../../features/split/fit/limits.js';
import { planFit } from '../../features/split/fit/plan.js';
import { fitSummary, sharesOf, shortfallLines } from '../../features/split/fit/report.js';
import { type Move, type Split, type SplitPlan, splitPlanSchema } from '../../features/split/moves.js';
import { openPlan, planOf, proposeSplit } from '../../features/split/plan.js';
import {
  describeMove,
  smallnessCaution,
  splitCautions,
  splitSummary,
  withoutFalseLosses,
} from '../../features/split/report.js';
import { openSource } from '../../features/split/source.js';
import { decodeText } from '../../text/encoding.js';
import { AgentbriefError, causeOf, errorCode } from '../../text/errors.js';
import { toJson } from '../../text/json.js';
import { splitLines } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import { isInside, portable } from '../../workspace/paths.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { offerPlan, openDraft } from '../offer-plan.js';

interface Flags {
  write?: boolean;
  review?: boolean;
  savePlan?: string;
  plan?: string;
  fit?: string | true;
  start?: string;
}

/** Moves that are made on `draft`, and what to say of them. */
interface Outcome {
  draft: Draft;
  splits: Split[];
  applied: Applied;
  opening: string[];
  cautions: string[];
  nothingToDo: string;
  json: object;
}

const SHOWN_LINES = 12;

export async function run(invocation: Invocation, _args: [], flags: Flags): Promise<ExitCode> {
  if (flags.fit !== undefined && (flags.plan !== undefined || flags.review))
    throw new AgentbriefError(
      '--fit chooses its own moves; to correct them, add --save-plan and then use --plan alone',
    );
  if (flags.start !== undefined && flags.fit === undefined) throw new AgentbriefError('--start needs --fit');
  if (flags.review && !invocation.isInteractive) {
    throw new AgentbriefError('--review needs a terminal; without one, edit the file that --save-plan writes');
  }
  const empty = openDraft(invocation);
  const team = pickTeam(empty.base, invocation.agents);
  const outcome = await (flags.fit === undefined ? sort : fit)(invocation, empty, team.agents, flags);
  if (!outcome) return 1;
  const { draft, splits, applied, cautions } = outcome;
  const plan = planOf(splits);
  if (plan && flags.savePlan !== undefined) savePlan(invocation, flags.savePlan, plan);
  const hasMoves = splits.some(({ moves }) => moves.length > 0);
  return offerPlan(invocation, hasMoves ? draft : empty, {
    title: 'split',
    write: flags.write,
    team,
    summary: hasMoves ? [...outcome.opening, ...splitSummary(splits, applied, invocation.paint)] : [],
    amendEffects: (effects) => withoutFalseLosses(empty.base, effects, splits, applied),
    notes: [...cautions, ...(applied.bridging ? bridgeNotes(applied.bridging, invocation.paint) : [])],
    nothingToDo: outcome.nothingToDo,
    json: { moves: [], ...plan, kept: [], cautions, ...outcome.json },
  });
}

async function sort(invocation: Invocation, empty: Draft, team: AgentId[], flags: Flags): Promise<Outcome> {
  const draft = empty.fork();
  const propose = (): ReturnType<typeof proposeSplit> => {
    const source = openSource(draft, team);
    return proposeSplit(draft.workspace, source);
  };
  const proposal = flags.plan === undefined ? propose() : undefined;
  const splits = proposal ? [proposal] : openPlan(draft, team, readPlan(invocation, flags.plan ?? ''));
  const isAdopted = draft.edits.length > 0;
  for (const split of flags.review ? splits : []) split.moves = await review(invocation, split);
  const [adopted, kept] = [ADOPTED.names[0], proposal?.kept ?? []];
  const small = proposal ? smallnessCaution(proposal.source, empty.base.index.paths.length) : [];
  return {
    draft,
    splits,
    applied: applyMoves(draft, team, splits, proposal !== undefined),
    opening: isAdopted
      ? [`The text of ${adopted} first moves to AGENTS.md, and ${AGENTS[ADOPTED.agent].name} goes on getting it.`]
      : [],
    cautions: [...splitCautions(empty.base, [], kept), ...small, ...splitCautions(empty.base, splits, [])],
    nothingToDo:
      kept.length > 0
        ? 'Nothing can move for this team.'
        : `Nothing in ${isAdopted ? adopted : splits[0]?.source.path} is clearly about one folder, kind of file or task, so it all stays. --fit TOKENS also moves reference material.`,
    json: { kept },
  };
}

/** Undefined when it cannot be done, which has then been said. */
function fit(invocation: Invocation, empty: Draft, team: AgentId[], flags: Flags): Outcome | undefined {
  const budgets = budgetsOf(invocation, empty, team, flags);
  const fitting = planFit(empty, team, budgets);
  const chains = fitting.chains.map(({ files: _, ...chain }) => chain);
  const over = fitting.chains.filter(({ after, limit }) => after > limit);
  if (over.length > 0) {
    if (invocation.format !== 'json') invocation.print(shortfallLines(over, budgets).join('\n'));
    else invocation.printJson({ written: false, agents: team, edits: [], moves: [], fit: { isMet: false, chains } });
    return undefined;
  }
  const tokens = sharesOf(empty.base, fitting, team);
  const hasBudget = team.some((agent) => budgets.tokens[agent] !== undefined);
  return {
    ...fitting,
    opening: fitSummary(fitting.chains, tokens),
    cautions: splitCautions(empty.base, fitting.splits, []),
    nothingToDo:
      chains.length > 0
        ? 'Everything fits, with little room, and nothing can move.'
        : `Everything fits already.${hasBudget ? '' : ' To set a budget: agentbrief split --fit TOKENS'}`,
    json: { fit: { isMet: true, chains, tokens } },
  };
}

function budgetsOf(invocation: Invocation, { base }: Draft, team: AgentId[], { fit: asked, start }: Flags): Budgets {
  const tokens = { ...configOf(base).budgets };
  if (typeof asked === 'string') {
    const [, digits, k] = /^(\d+(?:\.\d+(?=k))?)(k?)$/i.exec(asked.replace(/[,_](?=\d{3})/g, '')) ?? [];
    const most = Math.round(Number(digits) * (k ? 1000 : 1));
    if (!(most > 0)) throw new AgentbriefError(`--fit takes a number of tokens, such as 4000 or 4k, not "${asked}"`);
    for (const agent of team) tokens[agent] = Math.min(most, tokens[agent] ?? most);
  }
  if (start === undefined) return { tokens };
  const { kind, real } = base.resolve(portable(invocation.pathOf(start)));
  if (kind !== 'folder' || !isInside(real, base.root))
    throw new AgentbriefError(`--start ${start} is no folder of this repository`);
  return { tokens, start: base.relative(real) };
}

function readPlan(invocation: Invocation, file: string): SplitPlan {
  let bytes: Buffer;
  try {
    bytes = readFileSync(invocation.pathOf(file));
  } catch (error) {
    throw new AgentbriefError(`cannot read ${file}: ${causeOf(error)}`);
  }
  return parseJsonFile(file, decodeText(bytes).text, splitPlanSchema);
}

function savePlan(invocation: Invocation, file: string, plan: SplitPlan): void {
  try {
    createDurably(invocation.pathOf(file), `${toJson(plan)}\n`);
  } catch (error) {
    const cause =
      errorCode(error) === 'EEXIST' ? 'it exists, and may hold corrections; delete it or name another' : causeOf(error);
    throw new AgentbriefError(`cannot save ${file}: ${cause}`);
  }
  invocation.tell(`Saved ${file}. Correct it, then run: agentbrief split --plan ${file} --write`);
}

async function review({ print, paint }: Invocation, { source, moves }: Split): Promise<Move[]> {
  const prompts = await import('@clack/prompts');
  const lines = splitLines(maskSecrets(source.document.text));
  const accepted: Move[] = [];
  for (const [i, move] of moves.entries()) {
    const passage = lines.slice(move.lines[0] - 1, move.lines[1]);
    const shown = passage.length > SHOWN_LINES ? [...passage.slice(0, SHOWN_LINES), '…'] : passage;
    print(
      [
        '',
        paint.bold(describeMove(move)),
        move.evidence.join('; '),
        ...shown.map((line) => paint.dim(`│ ${line}`)),
      ].join('\n'),
    );
    const answer = await prompts.confirm({ message: `Move it? (${i + 1} of ${moves.length})` });
    if (prompts.isCancel(answer)) throw new AgentbriefError('the review was cancelled; nothing was written');
    if (answer) accepted.push(move);
  }
  return accepted;
}
