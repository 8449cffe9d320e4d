import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type AgentId, toAgentId } from './agents/ids.js';
import { checkProject } from './features/check/verdict.js';
import { toContextResult, viewSession } from './features/context/describe.js';
import { fileToRead, prepareLaunch } from './features/context/launch.js';
import type { ContextResult } from './features/context/result.js';
import type { CheckResult } from './rules/finding.js';
import { openProject } from './rules/project.js';
import { openRepository } from './workspace/open.js';
import { portable } from './workspace/paths.js';
import { realFolder } from './workspace/real-folder.js';

export interface CheckOptions {
  /** Any folder of the repository. Default: the current one. */
  cwd?: string;
  /** Default: those in the config, else those whose files the repository holds. */
  agents?: readonly AgentId[];
}

export interface PromptOptions {
  /** Where the agent is started. Default: the current folder. */
  cwd?: string;
  /** Files that the agent then reads, in order, from `cwd`. */
  files?: readonly string[];
  /** False leaves out the user's own files, ignored files and the folders above the repository. Default: true. */
  user?: boolean;
  /** The name of a Kiro custom agent. */
  kiroAgent?: string;
}

export interface ContextOptions extends PromptOptions {
  /** Default: those in the config, else those whose files the repository holds. */
  agents?: readonly AgentId[];
  /** Adds to each entry the text that the model gets. */
  text?: boolean;
}

/** What is wrong with a repository's instructions: the same as `agentbrief check --format json`. */
export function check({ cwd = '.', agents }: CheckOptions = {}): CheckResult {
  return checkProject(openProject(openRepository(realFolder(cwd)), agents?.map(toAgentId)));
}

/** What each agent is told: the same as `agentbrief context --format json`. */
export function context(options: ContextOptions = {}): ContextResult {
  const { cwd = '.', files = [], user = true, text = false, kiroAgent } = options;
  const startFolder = realFolder(cwd);
  const { launch, team } = prepareLaunch({
    startFolder,
    user: user ? { home: portable(resolve(homedir())), env: process.env } : undefined,
    agents: options.agents?.map(toAgentId),
    customAgent: kiroAgent,
  });
  const reads = files.map((file) => fileToRead(launch.workspace, portable(resolve(startFolder, file))));
  const views = team.agents.map((agent) => viewSession(agent, launch, reads));
  return toContextResult(launch, views, text);
}

/** The instructions that one agent has in a folder, as one text in its order and with its cuts. Secrets are masked. */
export function promptFor(agent: AgentId, options: PromptOptions = {}): string {
  const { agents } = context({ ...options, agents: [agent], text: true });
  const entries = agents.flatMap(({ start, onTouch }) => [...start, ...onTouch]);
  return entries.map(({ text, continued }, i) => (i === 0 || continued ? text : `\n\n${text}`)).join('');
}
