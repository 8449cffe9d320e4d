import { readFileSync } from 'node:fs';
import { parseJsonFile } from '../../config/json-file.js';
import { pickTeam } from '../../config/team.js';
import { createDurably } from '../../edit/writer/durable.js';
import { bridgeNotes } from '../../features/bridge/report.js';
import { ADOPTED } from '../../features/bridge/sources.js';
import { applyMoves } from '../../features/split/apply.js';
import { type Move, type SplitPlan, splitPlanSchema } from '../../features/split/moves.js';
import { checkedMoves, openSource, proposeSplit } from '../../features/split/plan.js';
import { describeMove, splitCautions, splitSummary } from '../../features/split/report.js';
import { decodeText } from '../../text/encoding.js';
import { AgentbriefError, causeOf, errorCode } from '../../text/errors.js';
import { toJson } from '../../text/json.js';
import { splitLines } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import type { ExitCode, Invocation } from '../invocation.js';
import { offerPlan, openDraft } from '../offer-plan.js';

interface Flags {
  write?: boolean;
  review?: boolean;
  savePlan?: string;
  plan?: string;
}

const SHOWN_LINES = 12;

export async function run(invocation: Invocation, _args: [], flags: Flags): Promise<ExitCode> {
  if (flags.review && !invocation.isInteractive) {
    throw new AgentbriefError('--review needs a terminal; without one, edit the file that --save-plan writes');
  }
  const draft = openDraft(invocation);
  const team = pickTeam(draft.base, invocation.agents);
  const trial = draft.fork();
  const source = openSource(trial, team.agents);
  const isAdopted = trial.edits.length > 0;
  const { workspace } = trial;
  const saved = flags.plan === undefined ? undefined : readPlan(invocation, flags.plan);
  const { plan, kept } = saved
    ? { plan: { ...saved, moves: checkedMoves(workspace, source, saved) }, kept: [] }
    : proposeSplit(workspace, source);
  const moves = flags.review ? await review(invocation, source.document.text, plan.moves) : plan.moves;
  if (flags.savePlan !== undefined) savePlan(invocation, flags.savePlan, { ...plan, moves });

  const bridging = applyMoves(trial, team.agents, source, moves);
  if (moves.length > 0) draft.adopt(trial);
  const cautions = splitCautions(source, workspace.index.paths.length, moves, kept);
  return offerPlan(invocation, draft, {
    title: 'split',
    write: flags.write,
    team,
    summary: splitSummary(source, moves, isAdopted, invocation.paint),
    notes: [...cautions, ...(bridging ? bridgeNotes(bridging, invocation.paint) : [])],
    nothingToDo:
      kept.length > 0
        ? 'Nothing can move for this team.'
        : `Nothing in ${isAdopted ? ADOPTED.names[0] : source.path} is clearly about one folder, kind of file or task, so it all stays.`,
    json: { ...plan, moves, kept, cautions },
  });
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

async function review({ print, paint }: Invocation, text: string, moves: readonly Move[]): Promise<Move[]> {
  const prompts = await import('@clack/prompts');
  const lines = splitLines(maskSecrets(text));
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
