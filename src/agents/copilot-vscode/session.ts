import { type Fields, isFields } from '../../document/data.js';
import { JSONC, parseJson } from '../../document/json.js';
import { groupBy, oncePer, unique } from '../../text/collections.js';
import { compareText } from '../../text/words.js';
import { gitRootOf } from '../../workspace/git-root.js';
import { globMatcher } from '../../workspace/glob.js';
import { childOf, foldersBetween, nameOf, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { duplicateSkip, emptySkip, isBlank, readCandidate } from '../common/candidates.js';
import { documentedFiles, documentedSkills } from '../common/documented-offers.js';
import { inHome, pathsIn, resolveWithHome } from '../common/environment.js';
import { lineListing, locationOf } from '../common/offers.js';
import { scopedRule } from '../common/scoped.js';
import { fitList } from '../copilot/offers.js';
import type { Launch, Load, LoadReason, Remarks, ScopedRule, Session } from '../model.js';
import { readRule } from './instructions.js';

const SETTINGS = '.vscode/settings.json';
const ON_ATTACH = 'it is added when a matching file is attached; after a read the model is only told to open it';

/** Each switch with the files that it governs: in the workspace, and in the home folder. */
const ALWAYS_ON: [setting: string, names: string[], inHome: string[]][] = [
  ['chat.useAgentsMdFile', ['AGENTS.md'], []],
  ['chat.useClaudeMdFile', ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'], ['.claude/CLAUDE.md']],
  [
    'github.copilot.chat.codeGeneration.useInstructionFiles',
    ['.github/copilot-instructions.md'],
    ['.copilot/copilot-instructions.md'],
  ],
];
/** Each setting maps a folder to true or false, on top of these. */
const LOCATIONS = {
  'chat.instructionsFilesLocations': [
    '.github/instructions',
    '.claude/rules',
    '~/.copilot/instructions',
    '~/.claude/rules',
  ],
  'chat.agentSkillsLocations': ['.agents', '.github', '.claude', '~/.agents', '~/.copilot', '~/.claude'].map(
    (at) => `${at}/skills`,
  ),
  'chat.agentFilesLocations': ['.github/agents', '.github/chatmodes', '.claude/agents', '~/.copilot/agents'],
  'chat.promptFilesLocations': ['.github/prompts'],
};

const offerSkills = documentedSkills({ depth: 1 }, ['description']);
const offerAgents = documentedFiles('subagent', /^(?!README\.md)[^/]+\.md$/);
const offerPrompts = documentedFiles('manual', /\.prompt\.md$/);

const settingsIn = oncePer((file: SourceFile): Fields => parseJson(file.decoded.text, JSONC).value ?? {});

/** The start folder is the one that is open in the editor. */
export function launchVsCode(launch: Launch, remarks: Remarks): Session {
  const { workspace, startFolder } = launch;
  const settingsFile = workspace.read(childOf(startFolder, SETTINGS));
  const settings = settingsFile ? settingsIn(settingsFile) : {};
  const top = settings['chat.useCustomizationsInParentRepositories'] === true && gitRootOf(workspace, startFolder);
  const roots = foldersBetween(top || startFolder, startFolder);
  const foldersOf = (setting: keyof typeof LOCATIONS): string[] => {
    const chosen = isFields(settings[setting]) ? settings[setting] : {};
    const names = unique([...LOCATIONS[setting], ...Object.keys(chosen)]).filter((at) => !(at in chosen) || chosen[at]);
    const folders = roots.flatMap((root) => names.map((at) => resolveWithHome(launch, root, at)));
    return folders.filter((folder) => folder !== undefined);
  };

  const firstWithText = new Map<string, string>();
  const load = (path: string, reason: LoadReason, offBy?: string): Load[] => {
    const file = readCandidate(workspace, path, remarks);
    if (!file) return [];
    const twin = firstWithText.get(file.utf8);
    if (offBy) remarks.skipped.push({ path, reason: 'excluded', message: `${offBy} is off in ${SETTINGS}` });
    else if (isBlank(file.utf8)) remarks.skipped.push(emptySkip(path));
    else if (twin !== undefined) remarks.skipped.push(duplicateSkip(workspace, path, twin));
    else {
      firstWithText.set(file.utf8, path);
      return [{ path, file, reason, text: file.utf8 }];
    }
    return [];
  };
  const offBy = (setting: string): string | undefined => (settings[setting] === false ? setting : undefined);

  const start = ALWAYS_ON.flatMap(([setting, names, personal]) => [
    ...pathsIn(roots, names).flatMap((path) => load(spelledOnDisk(workspace, path), 'project', offBy(setting))),
    ...pathsIn([inHome(launch, '')], personal).flatMap((path) => load(path, 'user', offBy(setting))),
  ]).sort((a, b) => compareText(a.path.toLowerCase(), b.path.toLowerCase()));

  const waiting = new Map<ScopedRule, Load>();
  const paths = new Set(foldersOf('chat.instructionsFilesLocations').flatMap((at) => instructionsIn(workspace, at)));
  for (const found of [...paths].flatMap((path) => load(path, 'rule'))) {
    const { path, file } = found;
    const { loads, globs, description = '' } = readRule(file, path);
    if (loads === 'request' || offBy('chat.includeApplyingInstructions')) {
      remarks.onRequest.push({ ...found, reason: 'manual', listing: lineListing(locationOf(path), description) });
    } else if (loads === 'always') start.push(found);
    else {
      const patterns = globs.map((glob) => ({
        text: glob.replace(/^\*\*\/(?=[^*]*\/)/, ''),
        matches: globMatcher(glob),
      }));
      waiting.set(scopedRule(path, file, roots[0] ?? startFolder, patterns), {
        ...found,
        reason: 'scoped-rule',
        uncertain: ON_ATTACH,
      });
    }
  }
  remarks.scoped.push(...waiting.keys());

  const skills = { ...remarks, onRequest: [] };
  if (!offBy('chat.useAgentSkills')) offerSkills(workspace, foldersOf('chat.agentSkillsLocations'), skills);
  remarks.onRequest.push(...fitList(skills.onRequest, false));
  offerAgents(workspace, foldersOf('chat.agentFilesLocations'), remarks);
  offerPrompts(workspace, foldersOf('chat.promptFilesLocations'), remarks);
  if (settings['chat.useNestedAgentsMdFiles'] === true && !offBy('chat.useAgentsMdFile')) offerNested(launch, remarks);

  const read = (path: string): Load[] => {
    for (const folder of foldersBetween(startFolder, parentOf(path)).slice(1)) noteNested(workspace, folder, remarks);
    return [...waiting].flatMap(([rule, due]) => (rule.matches(path) && waiting.delete(rule) ? due : []));
  };
  return { start, read, compact: () => start };
}

const instructionsIn = oncePerPath((workspace, folder) =>
  walk(workspace, folder, { followLinks: true, sorted: true }).filter((path) =>
    path.endsWith(folder.endsWith('/.claude/rules') ? '.md' : '.instructions.md'),
  ),
);

/** A name matches in any letter case. */
function spelledOnDisk(workspace: Workspace, path: string): string {
  if (workspace.exists(path)) return path;
  const wanted = nameOf(path).toLowerCase();
  const name = workspace.list(parentOf(path)).find((other) => other.toLowerCase() === wanted);
  return name === undefined ? path : childOf(parentOf(path), name);
}

const nestedFilesOf = oncePer((workspace: Workspace) => {
  const paths = workspace.index.named('AGENTS.md').map((path) => workspace.absolute(path));
  return groupBy(
    paths.flatMap((path) =>
      upwardFrom(parentOf(path))
        .slice(1)
        .map((above) => ({ above, path })),
    ),
    ({ above }) => above,
  );
});

/** Even with the setting, a nested file is only named to the model. */
function offerNested({ workspace, startFolder, covers }: Launch, remarks: Remarks): void {
  for (const { path } of nestedFilesOf(workspace).get(startFolder) ?? []) {
    const file = covers?.(`${parentOf(path)}/`) === false ? undefined : workspace.read(path);
    const listing = lineListing(workspace.relative(path), '');
    if (file) remarks.onRequest.push({ path, file, reason: 'manual', text: file.utf8, listing });
  }
}

function noteNested(workspace: Workspace, folder: string, remarks: Remarks): void {
  const path = childOf(folder, 'AGENTS.md');
  if (!workspace.isFile(path) || remarks.onRequest.some((offered) => offered.path === path)) return;
  const help = `set "chat.useNestedAgentsMdFiles": true in ${SETTINGS}, which names it to the model`;
  remarks.skipped.push({ path, reason: 'other-folder', message: 'nested AGENTS.md files are off by default', help });
}
