// The files that text is moved out of.
import type { AgentId } from '../../agents/ids.js';
import { type InstructionFile, instructionFilesOf, isBinary } from '../../agents/instruction-files.js';
import { documentOf, MAX_DOCUMENT_LENGTH } from '../../document/document.js';
import type { Draft } from '../../edit/draft.js';
import { AgentbriefError } from '../../text/errors.js';
import { formatNumber } from '../../text/words.js';
import { planBridge } from '../bridge/plan.js';
import { ADOPTED } from '../bridge/sources.js';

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
  const path = workspace.relative(source.real);
  return whole({ path, kind: 'instructions', folders: [''], agents: [...team], source, document: documentOf(source) });
}

/** A file that a saved plan names. */
export function openNamedSource(draft: Draft, team: readonly AgentId[], path: string): InstructionFile {
  if (path === 'AGENTS.md') return openSource(draft, team);
  const file = instructionFilesOf(draft.workspace, team).find((each) => each.path === path);
  if (!file) throw new AgentbriefError(`the plan is for ${path}, which is no instruction file here`);
  return whole(file);
}

function whole(file: InstructionFile): InstructionFile {
  if (!file.document.isPartial) return file;
  throw new AgentbriefError(`${file.path} is over the limit of ${formatNumber(MAX_DOCUMENT_LENGTH)} characters`);
}
