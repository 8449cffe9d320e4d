import { groupBy, oncePer, unique } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import { expandGlob } from '../../workspace/expand-glob.js';
import { childOf, isInside, parentOf, upwardFrom } from '../../workspace/paths.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { emptySkip, isBlank, readCandidate } from '../common/candidates.js';
import { documentedFiles, documentedSkills } from '../common/documented-offers.js';
import { inHome, pathsIn, pathVariable } from '../common/environment.js';
import { scopedRule } from '../common/scoped.js';
import type { Launch, Load, Remarks, ScopedRule, Session } from '../model.js';
import { findCustomAgent, resourcesOf } from './custom-agents.js';
import { inlineReferences } from './references.js';
import { settingsFaultsIn } from './settings.js';
import { ignoredModeFaults, steeringOf } from './steering.js';

/** The steering page and one user say that nested files always load; the IDE's changelog calls them scoped. */
const NESTED_DOUBT = 'sources disagree on whether a nested AGENTS.md always loads or only in its folder';
const LINK_DOUBT = 'it is not known whether Kiro follows a linked AGENTS.md';

const offerSkills = documentedSkills({ depth: 1 }, ['name', 'description']);
const offerSubagents = documentedFiles('subagent', /\.md$/);
const offerFiles = documentedFiles('manual', /\.md$/);

export function launchKiro(launch: Launch, remarks: Remarks): Session {
  const { workspace, startFolder, customAgent } = launch;
  const userFolder = pathVariable(launch, 'KIRO_HOME') ?? inHome(launch, '.kiro');
  const kiroFolders = unique([childOf(startFolder, '.kiro'), userFolder]);
  const custom = customAgent === undefined ? undefined : findCustomAgent(workspace, kiroFolders, customAgent);
  const waiting = new Map<ScopedRule, Load[]>();
  const start: Load[] = [];
  const present = kiroFolders.filter((folder) => folder !== undefined && workspace.isFolder(folder));
  if (present.length > 0) remarks.faults.push(...settingsFaultsIn(workspace, childOf(startFolder, '.kiro')));

  for (const folder of pathsIn(present.toReversed(), ['steering'])) {
    const base = folder === childOf(startFolder, '.kiro/steering') ? startFolder : folder;
    for (const load of steeringIn(workspace, folder, remarks)) {
      const { mode, patterns } = steeringOf(load.file);
      if (mode === 'always') start.push(...inlineReferences(workspace, load, base, remarks));
      else if (mode === 'fileMatch') {
        const pieces = inlineReferences(workspace, { ...load, reason: 'scoped-rule' }, base, remarks);
        waiting.set(scopedRule(load.path, load.file, startFolder, patterns), pieces);
      } else remarks.onRequest.push(...inlineReferences(workspace, { ...load, reason: 'manual' }, base, remarks));
    }
  }
  remarks.scoped.push(...waiting.keys());
  start.push(...agentsFiles(launch, remarks));
  offerSkills(workspace, pathsIn(present, ['skills']), remarks);
  offerFiles(workspace, pathsIn(present, ['prompts']), remarks);
  offerSubagents(workspace, pathsIn(present, ['agents']), remarks);
  // A custom agent inherits all of this: the V3 engine ignores the setting that is meant to prevent it.
  if (custom) start.push(...resourcesOf(launch, custom, remarks));
  return {
    start,
    read: (path) =>
      [...waiting].flatMap(([rule, pieces]) => (rule.matches(path) && waiting.delete(rule) ? pieces : [])),
    compact: () =>
      start.map((load) => ({ ...load, uncertain: 'what Kiro keeps through a compaction is not documented' })),
  };
}

function steeringIn(workspace: Workspace, folder: string, remarks: Remarks): Load[] {
  const realFolder = workspace.resolve(folder).real;
  const paths = walk(workspace, folder, { followLinks: true, sorted: true }).filter((path) => path.endsWith('.md'));
  return paths.sort().flatMap((path) => {
    const file = readCandidate(workspace, path, remarks);
    if (!file) return [];
    const { mode, bodyOffset, faults } = steeringOf(file);
    if (mode !== 'auto' && file.real !== realFolder + path.slice(folder.length)) {
      const help = 'put a real file there, which can inline the other with #[[file:PATH]]';
      remarks.skipped.push({ path, reason: 'wrong-place', message: 'links in a steering folder are skipped', help });
      return [];
    }
    remarks.faults.push(...faults);
    const text = stripBom(file.utf8).slice(bodyOffset);
    if (mode === 'never')
      remarks.skipped.push(
        ...faults.map(({ message, help }) => ({ path, reason: 'front-matter' as const, message, help: help })),
      );
    else if (isBlank(text)) remarks.skipped.push(emptySkip(path));
    else return { path, file, reason: 'rule', text };
    return [];
  });
}

// A survey starts Kiro in every package, so a repository's files are sorted under their folders once.
const indexedAgentsFiles = oncePer((workspace: Workspace) => {
  const paths = workspace.index.named('AGENTS.md').filter((path) => !/(?:^|\/)node_modules\//.test(path));
  const placed = paths
    .sort()
    .flatMap((path) => upwardFrom(parentOf(path)).map((folder) => ({ folder, path: workspace.absolute(path) })));
  return groupBy(placed, ({ folder }) => folder);
});

function agentsFilesBelow(workspace: Workspace, folder: string): string[] {
  if (workspace.user) return expandGlob(workspace, folder, '**/AGENTS.md', ['.git', 'node_modules']);
  return (
    indexedAgentsFiles(workspace)
      .get(workspace.relative(folder))
      ?.map(({ path }) => path) ?? []
  );
}

function agentsFiles({ workspace, startFolder, covers }: Launch, remarks: Remarks): Load[] {
  const top = childOf(startFolder, 'AGENTS.md');
  const steering = childOf(startFolder, '.kiro/steering');
  const nested = agentsFilesBelow(workspace, startFolder).filter(
    (path) => covers?.(path) !== false && path !== top && !isInside(path, steering),
  );
  return [top, ...nested].flatMap((path) => {
    const file = readCandidate(workspace, path, remarks);
    if (!file) return [];
    // A link may lead to a steering file, whose mode is meant for its own place.
    if (file.real === path) remarks.faults.push(...ignoredModeFaults(file));
    const uncertain = path === top ? (file.real === path ? undefined : LINK_DOUBT) : NESTED_DOUBT;
    const load: Load = {
      path,
      file,
      reason: path === top ? 'project' : 'nested',
      text: stripBom(file.utf8),
      uncertain,
    };
    if (!isBlank(load.text)) return inlineReferences(workspace, load, parentOf(path), remarks);
    remarks.skipped.push(emptySkip(path));
    return [];
  });
}
