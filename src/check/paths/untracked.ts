import { namesOf } from './spelling.js';

const FOLDER =
  /^(?:node_modules|bower_components|vendor|dist|build|out|outputs?|target|bin|obj|coverage|htmlcov|te?mp|logs?|cache|generated|gen|artifacts|reports|uploads|backups?|archive|worktrees|venv|site-packages|__pycache__|__generated__|Pods|DerivedData|_build|_site|\.(?:git|venv|next|nuxt|turbo|gradle|terraform|output|build|te?mp|worktrees|idea|\w*cache))$/;
const FILE =
  /^\.env(?!.*\.(?:example|sample|template)$)|[._-]local(?:\.|$)|\.override\.|\.(?:log|db|sqlite3?|pid|sock|pem|key|bak|tmp)$|secret|credential/;

// Tools fill these folders as they are used, and git keeps no empty folder.
const TOOL_FOLDER = /^\.(?:agents?|claude|codex|cursor|gemini|kiro|opencode|windsurf)\/(?:[\w-]+\/?)?$/;
const TOOL_SETTINGS = /(?:^|\/)(?:\.\w+\/(?:settings|mcp|launch)|\.mcp)\.json$/;

/** Whether, by common use, a build, a run or each person makes this. Its first `footing` names are tracked folders. */
export function isUsuallyUntracked(path: string, footing: number): boolean {
  return (
    TOOL_FOLDER.test(path) ||
    TOOL_SETTINGS.test(path) ||
    namesOf(path)
      .slice(footing)
      .some((name) => FOLDER.test(name) || FILE.test(name))
  );
}
