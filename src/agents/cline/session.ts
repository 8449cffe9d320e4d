import { gitRootOf } from '../../workspace/git-root.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { emptySkip, readCandidate } from '../common/candidates.js';
import { inHome, pathsIn, pathVariable } from '../common/environment.js';
import { fileFinder, type Offer, offerer, type Refusal, skillFinder, skillFolderName } from '../common/offers.js';
import type { Launch, Load, LoadReason, Remarks, Session } from '../model.js';
import { clineTextOf } from './text.js';

const RULE_FILE = /\.(?:md|markdown|txt)$/i;

const offerSkills = offerer({
  reason: 'skill',
  find: skillFinder({ depth: 1 }),
  judge(file, _place, path): Offer | Refusal {
    const text = clineTextOf(file);
    if ('cause' in text) return text;
    if (text.badDescription) return text.badDescription;
    if (text.body === '') return { cause: 'it has no text below its front matter', help: 'write its steps' };
    const name = text.name || skillFolderName(path);
    // The model gets no description.
    return { name: name.toLowerCase(), listing: text.isOff ? undefined : { name, description: '', text: `${name}, ` } };
  },
});

const offerWorkflows = offerer({
  reason: 'manual',
  find: fileFinder(/^[^/]+\.(?:md|markdown|txt)$/i),
  judge: () => ({}),
});

/** Each place may be a file or a folder, whose subfolders are not entered. */
const ruleFilesAt = oncePerPath((workspace, place) =>
  workspace.isFolder(place)
    ? pathsIn(
        [place],
        workspace.list(place).filter((name) => RULE_FILE.test(name)),
      )
    : [place],
);

export function launchCline(launch: Launch, remarks: Remarks): Session {
  const { workspace, startFolder } = launch;
  const home = inHome(launch, '');
  const userFolder = pathVariable(launch, 'CLINE_DIR') ?? inHome(launch, '.cline');
  const [ownFile, userFile] = [childOf(startFolder, 'AGENTS.md'), inHome(launch, '.agents/AGENTS.md')];
  const found = (places: string[], reason: LoadReason): Load[] =>
    places
      .flatMap((place) => ruleFilesAt(workspace, place))
      .flatMap((path) => loadOf(workspace, path, reason, remarks));
  const loads = [
    ...found([ownFile], 'project'),
    ...found(pathsIn([startFolder], ['.clinerules', '.cline/rules']), 'rule'),
    ...found(
      [
        ...pathsIn([userFile], ['']),
        ...pathsIn([userFolder], ['rules']),
        ...pathsIn([home], ['Cline/Rules', 'Documents/Cline/Rules']),
      ],
      'user',
    ),
  ];

  // Rules are known and sorted by name, and the later of two with one name wins.
  const byName = new Map<string, { name: string; load: Load; isOff: boolean }>();
  for (const load of loads) {
    const { path, file } = load;
    const text = clineTextOf(file);
    if ('cause' in text) continue;
    const label = path === ownFile ? 'Workspace AGENTS.md' : path === userFile ? 'Global AGENTS.md' : '';
    const name = text.name || label || nameOf(path).replace(RULE_FILE, '');
    const loser = byName.get(name.toLowerCase())?.load;
    if (loser) {
      const message = `${workspace.relative(path)} has the same name, and takes its place`;
      remarks.skipped.push({ path: loser.path, reason: 'shadowed', by: path, message, help: 'rename one of the two' });
    }
    if (text.isOff) remarks.skipped.push({ path, reason: 'excluded', message: 'its front matter turns it off' });
    byName.set(name.toLowerCase(), { name, load, isOff: text.isOff });
  }
  const rules = [...byName.values()].filter(({ isOff }) => !isOff);
  const start = rules.sort((a, b) => a.name.localeCompare(b.name, 'en')).map(({ load }) => load);

  // Skills, unlike rules, come from the repository's root.
  const root = gitRootOf(workspace, startFolder) ?? startFolder;
  const projectSkills = pathsIn([root], ['.agents/skills', '.claude/skills', '.cline/skills', '.clinerules/skills']);
  offerSkills(workspace, [...pathsIn([inHome(launch, '.agents'), userFolder], ['skills']), ...projectSkills], remarks);
  offerWorkflows(workspace, pathsIn([root], ['.cline/workflows', '.clinerules/workflows']), remarks);
  return { start, read: () => [], compact: () => start };
}

function loadOf(workspace: Workspace, path: string, reason: LoadReason, remarks: Remarks): Load[] {
  const file = readCandidate(workspace, path, remarks);
  if (!file) return [];
  const text = clineTextOf(file);
  if ('cause' in text) remarks.skipped.push({ path, reason: 'front-matter', message: text.cause, help: text.help });
  else if (text.body === '') remarks.skipped.push(emptySkip(path));
  else return [{ path, file, reason, text: text.body }];
  return [];
}
