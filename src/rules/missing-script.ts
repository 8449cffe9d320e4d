import { AGENTS } from '../agents/registry.js';
import { documentOf } from '../document/document.js';
import { JSONC, jsonOffsetOf, parseJson } from '../document/json.js';
import { parseToml } from '../document/toml.js';
import { unique } from '../text/collections.js';
import { lacksExecuteBit } from '../workspace/execute-bit.js';
import { childOf, nameOf } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Report, Rule } from './rule.js';
import { settingsFilesOf, type TeamSettings } from './support/settings-files.js';
import { type StartedFile, startedByHooks, startedByServers } from './support/started-files.js';

/** What a build or an install puts there. */
const GENERATED = /(?:^|\/)(?:node_modules|\.?venv|vendor|dist|build|target|out)\//;

export const missingScript: Rule = {
  id: 'missing-script',
  summary: 'A hook or MCP server whose script is absent, or is run by its path without the execute bit.',
  needs: 'project',
  check: (project) =>
    settingsFilesOf(project).flatMap((settings) => (settings.role === 'unread' ? [] : reportsOn(settings))),
};

function reportsOn(settings: TeamSettings): Report[] {
  const { workspace, file, name, agents } = settings;
  const { text } = file.decoded;
  const isToml = name.endsWith('.toml');
  const fields = (isToml ? parseToml(text) : parseJson(text, JSONC)).value ?? {};
  const { mcp } = AGENTS[agents[0]];
  const holdsServers = mcp && (settings.role === 'mcp' || nameOf(name).startsWith(nameOf(mcp.path)));
  const started = [...startedByHooks(fields), ...(holdsServers ? startedByServers(fields, mcp.keys) : [])];
  const reported = new Set<string>();
  return started.flatMap((start): Report[] => {
    const trouble = reported.has(start.path) ? undefined : troubleWith(settings, start);
    if (!trouble) return [];
    reported.add(start.path);
    const value = isToml ? 0 : jsonOffsetOf(text, start.keys);
    const { lines } = documentOf(file);
    const position = lines.positionAt(Math.max(value, text.indexOf(nameOf(start.path), value)));
    return [{ ...position, file: workspace.relative(file.real), severity: 'error', agents, ...trouble }];
  });
}

function troubleWith(
  { workspace, folder }: TeamSettings,
  { path, isProgram, by }: StartedFile,
): Pick<Report, 'message' | 'help'> | undefined {
  // Some commands start from the repository's root, wherever their settings lie.
  const places = unique([folder, workspace.root]).map((base) => workspace.resolve(childOf(base, path)));
  const found = places.find(({ kind }) => kind !== 'missing' && kind !== 'dangling');
  if (found) {
    const relative = workspace.relative(found.real);
    if (
      found.kind !== 'file' ||
      !isProgram ||
      /\.(?:cmd|bat|exe|ps1)$/i.test(path) ||
      !lacksExecuteBit(workspace, relative)
    )
      return undefined;
    return {
      message: `this ${by} cannot start: ${relative} lacks the execute bit`,
      help: `run: chmod +x ${relative} && git add --chmod=+x ${relative}`,
    };
  }
  const paths = places.map(({ real }) => workspace.relative(real));
  if (paths.some((at) => mayBeMade(workspace, at))) return undefined;
  const [moved, ...others] = workspace.index.named(nameOf(path));
  return {
    message: `this ${by} cannot start: there is no ${paths[0]}`,
    help:
      moved && others.length === 0
        ? `did you mean ${moved}?`
        : 'correct the path, commit the file, or remove the entry',
  };
}

function mayBeMade(workspace: Workspace, path: string): boolean {
  const builtInto = GENERATED.exec(path);
  const isBuilt = builtInto && !workspace.index.hasFolder(path.slice(0, builtInto.index + builtInto[0].length - 1));
  return Boolean(isBuilt) || workspace.isIgnored(path) || workspace.index.isSealed(path);
}
