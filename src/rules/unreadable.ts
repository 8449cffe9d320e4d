import { classify } from '../agents/catalog.js';
import { isBinary } from '../agents/instruction-files.js';
import { INSTRUCTION_NAMES } from '../agents/names.js';
import type { Region } from '../agents/survey.js';
import { MAX_DOCUMENT_LENGTH } from '../document/document.js';
import { oncePer, unique } from '../text/collections.js';
import { isUtf16 } from '../text/encoding.js';
import { Lines } from '../text/lines.js';
import { formatNumber } from '../text/words.js';
import { nameOf } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { FILE_START, type Report, type Rule } from './rule.js';

type Trouble = Pick<Report, 'severity' | 'message' | 'help'> & Partial<Report>;

const FILE_NAMES = INSTRUCTION_NAMES.filter((name) => /^[A-Z]+\.md$/.test(name));

export const unreadable: Rule = {
  id: 'unreadable',
  summary: 'A file that cannot be read, or cannot be checked in full.',
  needs: 'project',
  knownBy: 'file',
  *check(project): Iterable<Report> {
    const { workspace, files, team, survey } = project;
    const imports = files.filter(({ kind }) => kind === 'import').map(({ path }) => path);
    const failed = [...workspace.unreadable.keys()].map((real) => workspace.relative(real));
    const troubles = [...survey.regions.flatMap(troublesIn), ...troublesWith(workspace, [...imports, ...failed])];
    for (const trouble of troubles) yield { ...FILE_START, agents: team.agents, ...trouble };
    for (const { path, document, agents } of files) {
      if (!document.isPartial) continue;
      const message = `from here on the text is not checked: a file is checked up to ${formatNumber(MAX_DOCUMENT_LENGTH)} characters`;
      yield {
        file: path,
        line: document.lines.count + 1,
        column: 1,
        severity: 'warning',
        message,
        help: 'split the file',
        agents,
      };
    }
  },
};

const troublesIn = oncePer(({ workspace, catalog, folders }: Region) => {
  const named = folders
    .flatMap((folder) => workspace.index.entriesOf(workspace.relative(folder)))
    .filter((path) => FILE_NAMES.includes(nameOf(path)) && workspace.index.hasFolder(path));
  const paths = catalog.map(({ path }) => path);
  const targets = paths
    .map((path) => workspace.resolve(workspace.absolute(path)))
    .filter(({ kind }) => kind === 'file');
  return troublesWith(workspace, [...paths, ...targets.map(({ real }) => workspace.relative(real)), ...named]);
});

function troublesWith(workspace: Workspace, paths: readonly string[]): (Trouble & Pick<Report, 'file'>)[] {
  return unique(paths).flatMap((file) => {
    const trouble = troubleWith(workspace, file);
    return trouble ? { ...trouble, file } : [];
  });
}

function troubleWith(workspace: Workspace, path: string): Trouble | undefined {
  const absolute = workspace.absolute(path);
  const { kind, real } = workspace.resolve(absolute);
  if (kind === 'outside') {
    const message = 'this link leads out of the repository, so its text is not checked, and other clones may lack it';
    return { severity: 'warning', message, help: 'keep the file in the repository' };
  }
  if (kind === 'folder')
    return { severity: 'error', message: 'this is a folder, where agents look for a file', help: 'rename it' };
  // A link's target is judged under its own name.
  if (real !== absolute) return undefined;
  const file = workspace.read(absolute);
  const cause = workspace.unreadable.get(real);
  if (cause)
    return { severity: 'error', message: `this file cannot be read: ${cause}`, help: 'make it a readable text file' };
  const isGarbled = file?.decoded.isValid === false && !isUtf16(file.decoded);
  if (!file || !(isGarbled || isBinary(file)) || classify(path)?.kind === 'settings') return undefined;
  if (isBinary(file))
    return {
      severity: 'error',
      message: 'this file is binary, not text',
      help: 'if it is UTF-16, save it as UTF-8; otherwise restore or delete it',
    };
  const position = new Lines(file.utf8).positionAt(file.utf8.indexOf('\ufffd'));
  const message = 'this file is not valid UTF-8, so some characters reach agents garbled';
  return { ...position, severity: 'warning', message, help: 'save it as UTF-8' };
}
