import { FOLDER_STEMS } from '../../agents/names.js';
import { fileTypeOf } from './file-types.js';
import { namesOf } from './spelling.js';

const MADE_FOLDER =
  /^(?:node_modules|bower_components|vendor|dist|htmlcov|te?mp|generated|gen|venv|site-packages|__pycache__|__generated__|Pods|DerivedData|_build|_site|\.(?:git|venv|next|nuxt|turbo|gradle|terraform|output|build|te?mp|worktrees|idea|\w*cache))$/;
// Among sources these are modules like any other.
const MADE_OUTSIDE_SOURCES =
  /^(?:build|out|outputs?|target|bin|obj|coverage|logs?|cache|artifacts|reports|uploads|backups?|archive|worktrees)$/;
const SOURCES = /^(?:src|sources?|internal|pkg|lib|app)$/;
const PERSONAL =
  /^\.env(?!.*\.(?:example|sample|template)$)|\.(?:local|override)(?:\.|$)|^local[_.](?:settings|properties)/;
const STATE = /\.(?:log|db|sqlite3?|pid|sock|pem|key|bak|tmp)$|^\.?(?:secret|credential)s?\b/;
// Tools fill these folders as they are used, and git keeps no empty folder.
const TOOL_FOLDER = new RegExp(`^\\.(?!github)(?:agent|windsurf|${FOLDER_STEMS})/(?:[\\w-]+/?)?$`);
const TOOL_SETTINGS = /(?:^|\/)(?:\.\w+\/(?:settings|mcp|launch)|\.mcp)\.json$/;

const SHARED_DOT_FOLDER = /^\.(?:github|gitlab|circleci|husky|changeset|devcontainer|storybook)\//;

/** A file such as ".env.example", which is committed for each person to copy, however like an ignored one it looks. */
export function isModelFile(path: string): boolean {
  return /\w\.(?:example|sample|template)$/.test(path);
}

/** Whether a path starts with a folder such as ".acme/", which a tool keeps its state in wherever it is run. */
export function startsInStateFolder(path: string): boolean {
  return /^\.[\w-]+\//.test(path) && !SHARED_DOT_FOLDER.test(path);
}

/** A folder or settings file that an agent looks for, which a text may name whether or not this repository has one. */
export function isAgentSetup(path: string): boolean {
  return TOOL_FOLDER.test(path) || TOOL_SETTINGS.test(path);
}

/** Whether, by common use, a build, a run or each person makes this. Its first `realDepth` names are tracked folders. */
export function isUsuallyUntracked(path: string, realDepth: number): boolean {
  if (isAgentSetup(path)) return true;
  const names = namesOf(path);
  const isAmongSources = SOURCES.test(names[realDepth - 1] ?? '');
  return names
    .slice(realDepth)
    .some(
      (name) =>
        MADE_FOLDER.test(name) ||
        PERSONAL.test(name) ||
        (STATE.test(name) && fileTypeOf(name) !== 'source') ||
        (!isAmongSources && MADE_OUTSIDE_SOURCES.test(name)),
    );
}
