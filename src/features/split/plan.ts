import { createHash } from 'node:crypto';
import type { AgentId } from '../../agents/ids.js';
import { type InstructionFile, isBinary } from '../../agents/instruction-files.js';
import { documentOf, MAX_DOCUMENT_LENGTH } from '../../document/document.js';
import { spanOf, visit } from '../../document/markdown.js';
import type { Draft } from '../../edit/draft.js';
import { AgentbriefError } from '../../text/errors.js';
import { withLineEnd } from '../../text/lines.js';
import { formatNumber, listed } from '../../text/words.js';
import { childOf, portable, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { planBridge } from '../bridge/plan.js';
import { ADOPTED } from '../bridge/sources.js';
import type { Move, SplitPlan } from './moves.js';
import { agentsWithoutScopedRules } from './scoped-forms.js';
import { sortRootFile } from './sort.js';

/** The root AGENTS.md. A repository that has only CLAUDE.md files is first moved to AGENTS.md, on the draft. */
export function openSource(draft: Draft, team: readonly AgentId[]): InstructionFile {
  const isThere = (name: string): boolean => draft.readText(name) !== undefined;
  if (!isThere('AGENTS.md') && isThere(ADOPTED.names[0]))
    planBridge(draft, team, { move: true, agentsFilesOnly: true });
  const { workspace } = draft;
  const source = workspace.read(workspace.absolute('AGENTS.md'));
  if (!source && isThere('AGENTS.md'))
    throw new AgentbriefError('git ignores AGENTS.md, so it is not split; track it first');
  if (!source) throw new AgentbriefError('there is no AGENTS.md in the root to split; write one with: agentbrief init');
  if (isBinary(source)) throw new AgentbriefError('AGENTS.md is binary, not text; restore it first');
  const document = documentOf(source);
  if (document.isPartial)
    throw new AgentbriefError(`AGENTS.md is over the limit of ${formatNumber(MAX_DOCUMENT_LENGTH)} characters`);
  return {
    path: workspace.relative(source.real),
    kind: 'instructions',
    folders: [''],
    agents: [...team],
    source,
    document,
  };
}

export interface Proposal {
  plan: SplitPlan;
  /** Rules about a kind of file that stay, because an agent of the team has no scoped rules. */
  kept: Move[];
}

export function proposeSplit(workspace: Workspace, source: InstructionFile): Proposal {
  const moves = sortRootFile(workspace, source).filter(
    ({ to }) => to.kind !== 'folder' || !leadsBack(workspace, source, to.folder),
  );
  const isKept = ({ to }: Move): boolean => to.kind === 'rule' && agentsWithoutScopedRules(source.agents).length > 0;
  return {
    plan: {
      version: 1,
      source: { path: source.path, sha256: hashOf(source) },
      moves: moves.filter((move) => !isKept(move)),
    },
    kept: moves.filter(isKept),
  };
}

/** The moves of a saved plan, once they are known to fit the file and the repository as they are now. */
export function checkedMoves(workspace: Workspace, source: InstructionFile, plan: SplitPlan): Move[] {
  if (plan.source.sha256 !== hashOf(source)) {
    throw new AgentbriefError(
      `${source.path} has changed since this plan was saved; unless the plan is applied already, save a new one`,
    );
  }
  return plan.moves.map((written, i) => {
    const { to } = written;
    const move =
      to.kind === 'folder' ? { ...written, to: { ...to, folder: resolvePath('', portable(to.folder)) } } : written;
    const fault = faultInLines(source, move, plan.moves) ?? faultInDestination(workspace, source, move);
    if (fault) throw new AgentbriefError(`move ${i + 1} of the plan: ${fault}`);
    return move;
  });
}

// A checkout may change line ends, and the plan counts lines.
function hashOf({ document }: InstructionFile): string {
  return createHash('sha256').update(withLineEnd(document.text, '\n')).digest('hex');
}

function leadsBack(workspace: Workspace, { source }: InstructionFile, folder: string): boolean {
  return workspace.read(workspace.absolute(childOf(folder, 'AGENTS.md'))) === source;
}

function faultInLines(
  { path, document }: InstructionFile,
  { lines: [first, last] }: Move,
  all: readonly Move[],
): string | undefined {
  if (first > last || last > document.lines.count) return `${path} has no lines ${first} to ${last}`;
  const same = all.filter(({ lines }) => lines[0] === first && lines[1] === last);
  if (same.length > 1 || all.some(({ lines: [from, to] }) => from > first && from <= last && to > last)) {
    return 'its lines overlap those of another move';
  }
  let fault: string | undefined;
  const edges = [document.lines.startOf(first), document.lines.startOf(last + 1)];
  visit(document.tree, (node) => {
    const { start, end } = spanOf(node);
    const isCut = edges.some((edge) => start < edge && edge < end);
    const isDivisible = node.type === 'root' || node.type === 'list' || node.type === 'listItem';
    if (isCut && !isDivisible)
      fault ??= `it cuts through the ${node.type} that starts in line ${document.lines.positionAt(start).line}`;
    return isCut;
  });
  return fault;
}

function faultInDestination(workspace: Workspace, source: InstructionFile, { to }: Move): string | undefined {
  const lacking = agentsWithoutScopedRules(source.agents);
  if (to.kind === 'rule' && lacking.length > 0)
    return `${listed(lacking)} would lose it, having no scoped rules; choose a folder`;
  if (to.kind !== 'folder') return undefined;
  const { index } = workspace;
  if (to.folder === '' || !index.hasFolder(to.folder) || index.isSealed(to.folder)) {
    return `"${to.folder}" is no folder below the repository's root`;
  }
  return leadsBack(workspace, source, to.folder)
    ? `${to.folder}/AGENTS.md is the root file under another name`
    : undefined;
}
