import type { AgentId } from '../../agents/ids.js';
import { hookFormatsOf } from '../../agents/installed-hooks.js';
import { AGENTS } from '../../agents/registry.js';
import { pickTeam, type Team } from '../../config/team.js';
import type { Draft } from '../../edit/draft.js';
import { installHook } from '../../edit/hooks/install.js';
import { lineEndOf } from '../../text/lines.js';
import { childOf, nameOf, parentOf } from '../../workspace/paths.js';
import { journalHead } from './format/journal.js';
import { isMergedByUnion } from './merge.js';
import { AGENTS_FILE, withLastSection } from './remember.js';
import { Store } from './store.js';
import { ruleText, SKILL_NAME, skillText } from './texts.js';

/** Adds what is missing of the rule, the journal, the skill and the hooks. What someone has reworded stays. */
export function planSetup(draft: Draft, requestedAgents: readonly AgentId[] | undefined): Team {
  const store = new Store(draft.base);
  const instructions = draft.readText(AGENTS_FILE) ?? '';
  if (!isMemoryWired(draft)) {
    draft.writeText(AGENTS_FILE, withLastSection(AGENTS_FILE, instructions, ruleText(store)));
  }
  if (draft.readText(store.journalPath) === undefined) draft.writeText(store.journalPath, journalHead());
  if (isMergedByUnion(draft.base.root, store.journalPath)) turnOffUnion(draft, store.journalPath);

  // Picked now, since a new AGENTS.md brings in Codex, and a second run must find nothing to do.
  const team = pickTeam(draft.workspace, requestedAgents);
  for (const folders of team.agents.map((agent) => AGENTS[agent].skillFolders).sort((a, b) => a.length - b.length)) {
    const pathIn = (folder: string): string => `${folder}/${SKILL_NAME}/SKILL.md`;
    const [preferred] = folders;
    if (preferred && folders.every((folder) => draft.readText(pathIn(folder)) === undefined)) {
      draft.writeText(pathIn(preferred), skillText(store));
    }
  }
  for (const format of hookFormatsOf(team.agents)) installHook(draft, format, 'session-start');
  return team;
}

export function isMemoryWired(draft: Draft): boolean {
  return draft.readText(AGENTS_FILE)?.includes('agentbrief resume') ?? false;
}

// The last line of the nearest attributes file wins.
function turnOffUnion(draft: Draft, journalPath: string): void {
  const path = childOf(parentOf(journalPath), '.gitattributes');
  const text = draft.readText(path) ?? '';
  const line = `/${nameOf(journalPath).replace(/\.md$/i, '').replaceAll(' ', '?')}*.md merge=text`;
  if (text.trimEnd().endsWith(line)) return;
  const lineEnd = lineEndOf(text);
  draft.writeText(path, `${text}${/(?:^|\n)$/.test(text) ? '' : lineEnd}${line}${lineEnd}`);
}
