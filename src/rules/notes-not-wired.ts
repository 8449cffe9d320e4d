import { hookFileOf } from '../agents/hook-format.js';
import { HOOK_FORMATS } from '../agents/hook-formats.js';
import type { AgentId } from '../agents/ids.js';
import { Store } from '../features/memory/store.js';
import { pathWordsIn } from '../features/memory/world/snapshot.js';
import { childOf, nameOf, parentOf, resolvePath } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Project } from './project.js';
import { FILE_START, type Report, type Rule } from './rule.js';

const RESUME = /agentbrief(?:\.\w+)?["']? resume/;

interface Memory {
  path: string;
  what: string;
  /** Any of these in a text leads an agent to it. */
  names: string[];
}

export const notesNotWired: Rule = {
  id: 'notes-not-wired',
  summary: 'Notes or checkpoints that no loaded rule and no hook points to.',
  needs: 'project',
  knownBy: 'file',
  check(project: Project): Report[] {
    const { agents: team } = project.team;
    // One fix serves for both, so the first that some agent misses stands for all.
    for (const memory of memoriesOf(new Store(project.workspace))) {
      if (isNamedInSharedRules(project, memory)) continue;
      const agents = team.filter(
        (agent) => !isLoadedFor(project, agent, memory) && !isHookedFor(project, agent, memory),
      );
      if (agents.length === 0 && team.length > 0) continue;
      const message = `no rule or hook points to ${memory.what}, and agents do not look for that by themselves`;
      return [
        {
          ...FILE_START,
          severity: 'warning',
          file: memory.path,
          message,
          help: 'run "agentbrief memory setup"',
          agents,
        },
      ];
    }
    return [];
  },
};

function memoriesOf(store: Store): Memory[] {
  const { workspace, journalPath, checkpointFolder } = store;
  const journal = workspace.read(workspace.absolute(journalPath));
  const memories: Memory[] = [];
  if (journal && /^[^#<\s]|^##/m.test(journal.decoded.text)) {
    const names = [nameOf(journalPath).replace(/(?<=_\w+)\.md$/i, '')];
    memories.push({ path: workspace.relative(journal.real), what: 'these notes', names });
  }
  const task = store.readTasks().tasks.find(({ checkpoint }) => checkpoint.status !== 'complete');
  if (task) memories.push({ path: task.path, what: 'this checkpoint', names: [checkpointFolder, nameOf(task.path)] });
  return memories;
}

function leadsTo({ names }: Memory, text: string): boolean {
  return RESUME.test(text) || names.some((name) => text.toLowerCase().includes(name.toLowerCase()));
}

// An agent that does not get the AGENTS.md has a finding of its own for that.
function isNamedInSharedRules({ workspace }: Project, memory: Memory): boolean {
  return leadsTo(memory, textAt(workspace, 'AGENTS.md'));
}

function isLoadedFor({ workspace, survey }: Project, agent: AgentId, memory: Memory): boolean {
  const { start } = survey.startIn(agent, workspace.root);
  const file = workspace.read(workspace.absolute(memory.path));
  return start.some((load) => load.file === file || leadsTo(memory, load.text));
}

// People write their own hooks too, which name the notes themselves or in a script that they run.
function isHookedFor({ workspace }: Project, agent: AgentId, memory: Memory): boolean {
  const format = HOOK_FORMATS[agent];
  if (!format) return false;
  const hookFile = hookFileOf(format, 'session-start');
  const folder = parentOf(hookFile);
  const paths =
    format.file.kind === 'shared'
      ? [hookFile]
      : workspace.list(workspace.absolute(folder)).map((name) => childOf(folder, name));
  const texts = paths.map((path) => textAt(workspace, path));
  const words = texts.flatMap((text) => pathWordsIn(text.replaceAll('\\"', ' ')));
  const scripts = words.map((word) => textAt(workspace, word.replace(/^(?:\$\{?\w+\}?|--show-toplevel\))?\//, '')));
  return [...texts, ...scripts].some((text) => leadsTo(memory, text));
}

function textAt(workspace: Workspace, path: string): string {
  return workspace.read(resolvePath(workspace.root, path))?.decoded.text ?? '';
}
