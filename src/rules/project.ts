import { type CatalogEntry, catalogOf } from '../agents/catalog.js';
import type { AgentId } from '../agents/ids.js';
import { type InstructionFile, instructionFilesOf } from '../agents/instruction-files.js';
import { type Survey, surveyOf } from '../agents/survey.js';
import { configOf } from '../config/load.js';
import type { Config } from '../config/schema.js';
import { pickTeam, type Team } from '../config/team.js';
import type { Workspace } from '../workspace/workspace.js';
import { settingsTextsOf } from './support/settings-files.js';

/** All that a rule may look at. Wrap what several rules derive from it in `oncePer`. */
export interface Project {
  workspace: Workspace;
  config: Config;
  team: Team;
  catalog: readonly CatalogEntry[];
  survey: Survey;
  /** Each real file of prose that is meant for an agent, once, by path. */
  readonly files: readonly InstructionFile[];
  /** The team's settings, hooks and MCP files, for the rules that look at any text. */
  readonly settings: readonly InstructionFile[];
}

export function openProject(workspace: Workspace, requestedAgents?: readonly AgentId[]): Project {
  const config = configOf(workspace);
  const team = pickTeam(workspace, requestedAgents);
  return {
    workspace,
    config,
    team,
    catalog: catalogOf(workspace),
    survey: surveyOf(workspace),
    get settings(): InstructionFile[] {
      return settingsTextsOf(this);
    },
    get files(): InstructionFile[] {
      return instructionFilesOf(workspace, team.agents);
    },
  };
}
