import type { AgentId } from '../../agents/ids.js';
import { pickTeam } from '../../config/team.js';
import { Document } from '../../document/document.js';
import type { Draft } from '../../edit/draft.js';
import type { Finding } from '../../rules/finding.js';
import { openProject } from '../../rules/project.js';
import { AgentbriefError } from '../../text/errors.js';
import { lineEndOf, withLineEnd } from '../../text/lines.js';
import { findSecrets } from '../../text/secrets.js';
import type { Workspace } from '../../workspace/workspace.js';
import { planBridge } from '../bridge/plan.js';
import { checkProject } from '../check/verdict.js';
import { type Command, commandsOf } from './commands.js';
import { conventionsOf } from './conventions.js';
import { type Identity, identityOf } from './identity.js';
import { landmarksOf } from './landmarks.js';
import { presentSections } from './present-sections.js';
import { saveAgents } from './save-agents.js';
import { type Answers, type Facts, SECTION_IDS, type SectionId, sectionsOf, TITLES } from './sections.js';
import { guidesOf } from './used-commands.js';
import { versionsOf } from './versions.js';

const ASKED: readonly SectionId[] = ['purpose', 'scope', 'data', 'dependencies', 'pitfalls'];
const FILE = 'AGENTS.md';

/** What `init` knows before it asks anything. */
export interface Outset extends Facts, Identity {
  /** The text of the root's AGENTS.md, unless that is missing or blank. */
  existing: string | undefined;
  missing: SectionId[];
}

export interface InitOptions {
  answers: Answers;
  /** Sections that the user turned down. */
  declined?: readonly SectionId[] | undefined;
  agents?: readonly AgentId[] | undefined;
}

export interface InitResult {
  isNew: boolean;
  /** The agents that get a new file through a link, an import or a setting that the plan also makes. */
  bridged: AgentId[];
  added: SectionId[];
  /** Missing, and only a person can write them. */
  unanswered: SectionId[];
  commands: Command[];
  /** The errors and warnings that `check` would report afterwards and does not report now. */
  findings: Finding[];
}

export function outsetOf(draft: Draft): Outset {
  const { workspace } = draft;
  const misspelt = [...workspace.index.childrenOf('')].find((name) => name.toLowerCase() === FILE.toLowerCase());
  if (misspelt && !workspace.index.has(FILE)) {
    throw new AgentbriefError(`agents look for ${FILE} in capitals; rename ${misspelt} to that, then run init again`);
  }
  const text = draft.readText(FILE);
  if (text?.includes('\0')) throw new AgentbriefError(`${FILE} is not a text file; remove it, then run init again`);
  const existing = text?.trim() ? text : undefined;
  const present = presentSections(new Document(existing ?? ''));
  const missing = SECTION_IDS.filter((id) => !present.has(id));
  return {
    ...identityOf(workspace),
    commands: commandsOf(workspace),
    landmarks: landmarksOf(workspace),
    versions: versionsOf(workspace),
    conventions: conventionsOf(workspace),
    guides: guidesOf(workspace).slice(0, 1),
    existing,
    missing,
  };
}

/** Writes AGENTS.md into the draft, or appends the sections that it lacks. */
export function planInit(draft: Draft, outset: Outset, { answers, declined = [], agents }: InitOptions): InitResult {
  refuseUnusable(outset, answers);
  const isNew = outset.existing === undefined;
  const known = new Set(faultsOf(draft.workspace, agents).map(keyOf));
  const attempt = (purpose: string | undefined): { trial: Draft; result: InitResult } => {
    const sections = sectionsOf(outset, { ...answers, purpose });
    const added = outset.missing.filter((id) => sections[id].length > 0 && !declined.includes(id));
    const trial = draft.fork();
    if (added.length > 0) trial.writeText(FILE, textWith(outset, added, sections));
    const bridged = isNew && added.length > 0 ? bridge(trial, agents) : [];
    const findings =
      added.length > 0 ? faultsOf(trial.workspace, agents).filter((finding) => !known.has(keyOf(finding))) : [];
    const unanswered = outset.missing.filter((id) => sections[id].length === 0 && ASKED.includes(id));
    const commands = added.includes('commands') ? outset.commands.listed : [];
    return { trial, result: { isNew, bridged, added, unanswered, commands, findings } };
  };

  let best = attempt(answers.purpose ?? outset.purpose);
  // A description from a manifest or README may itself be stale.
  if (best.result.findings.length > 0 && answers.purpose === undefined && best.result.added.includes('purpose')) {
    const without = attempt(undefined);
    if (without.result.findings.length < best.result.findings.length) best = without;
  }
  draft.adopt(best.trial);
  if (agents?.length) saveAgents(draft, agents);
  return best.result;
}

function refuseUnusable({ missing }: Outset, answers: Answers): void {
  for (const [id, answer] of Object.entries(answers) as [keyof Answers, Answers[keyof Answers]][]) {
    const text = [answer ?? []].flat().join('\n');
    if (text !== '' && !missing.includes(id)) {
      throw new AgentbriefError(
        `${FILE} already covers "${TITLES[id]}"; add your words there, since init changes no existing text`,
      );
    }
    if (findSecrets(text).length > 0) {
      throw new AgentbriefError(`the text for "${TITLES[id]}" holds a secret; say where it is kept instead`);
    }
  }
}

function textWith(
  { existing, name }: Outset,
  ids: readonly SectionId[],
  sections: Record<SectionId, string[]>,
): string {
  // In a new file, the purpose is the paragraph under the title.
  const blocks = ids.map((id) =>
    [...(id === 'purpose' && !existing ? [] : [`## ${TITLES[id]}`, '']), ...sections[id]].join('\n'),
  );
  const body = `${blocks.join('\n\n')}\n`;
  if (existing === undefined) return `# ${name}\n\n${body}`;

  const lineEnd = lineEndOf(existing);
  const gap = existing.endsWith(lineEnd + lineEnd) ? '' : existing.endsWith(lineEnd) ? '\n' : '\n\n';
  const text = existing + withLineEnd(gap + body, lineEnd);
  const document = new Document(text);
  if (document.isPartial) throw new AgentbriefError(`${FILE} is too large to add to; run "agentbrief split" first`);
  const present = presentSections(document);
  if (!ids.every((id) => present.has(id))) {
    throw new AgentbriefError(`${FILE} ends inside a code block or a comment; close it, then run init again`);
  }
  return text;
}

function bridge(draft: Draft, agents: readonly AgentId[] | undefined): AgentId[] {
  const { choices } = planBridge(draft, pickTeam(draft.workspace, agents).agents, { only: [''] });
  return choices.filter(({ strategy }) => strategy !== 'none').map(({ agent }) => agent);
}

function faultsOf(workspace: Workspace, agents: readonly AgentId[] | undefined): Finding[] {
  return checkProject(openProject(workspace, agents)).findings.filter(({ severity }) => severity !== 'hint');
}

function keyOf({ rule, file, line }: Finding): string {
  return `${rule}\0${file}\0${line}`;
}
