import { classify } from '../../../agents/catalog.js';
import { unique } from '../../../text/collections.js';
import { AgentbriefError } from '../../../text/errors.js';
import { compareText, formatNumber } from '../../../text/words.js';
import { records, tryGit } from '../../../workspace/git.js';
import { childOf, parentOf, upwardFrom } from '../../../workspace/paths.js';
import type { Snapshot } from '../format/recorded-state.js';
import { ABSENT, isPlainPath, MAX_UNCOMMITTED } from './content-hash.js';
import type { Repository } from './repository.js';

/** Windows limits a command line to 32,767 characters. */
const MAX_ARGUMENTS = 200;

/** Records where a repository stands. In play are its uncommitted files, those named, and the instructions above them. */
export function takeSnapshot(repository: Repository, named: readonly string[]): Snapshot {
  const { workTree, store } = repository;
  const uncommitted = new Set(workTree?.uncommitted.map(({ path }) => path));
  if (uncommitted.size > MAX_UNCOMMITTED) {
    const [count, limit] = [uncommitted.size, MAX_UNCOMMITTED].map(formatNumber);
    throw new AgentbriefError(`${count} files are uncommitted, and the limit is ${limit}; commit or ignore some first`);
  }
  const inPlay = unique([...named, ...instructionsAbove(repository, [...uncommitted, ...named])]);
  const others = inPlay.filter((path) => !uncommitted.has(path) && !store.isMemoryFile(path));
  return {
    path: repository.path,
    branch: workTree?.branch,
    commit: workTree?.commit,
    uncommitted: hashedLines(repository, [...uncommitted]),
    files: hashedLines(repository, others).filter((line) => !line.startsWith(ABSENT)),
  };
}

/** The words of a text that could be paths. */
export function pathWordsIn(text: string): string[] {
  const quoted = [...text.matchAll(/`([^`\n]+)`/g)].map(([, words = '']) => words);
  const words = [...quoted, ...text.split(/[\s`"'<>,;|*]+|\]\(/)];
  return unique(words.map((word) => word.replace(/^\(?(?:\.\/)?|(?:[:#]L?\d[\d:L-]*)?[.:!?)]{0,3}$/g, '')));
}

/** Those that are files of the repository. Ignored ones are left out: they differ on each machine, and hold secrets. */
export function existingFiles(repository: Repository, paths: readonly string[]): string[] {
  const { root, store } = repository;
  const files = paths.filter((path) => isPlainPath(path) && store.workspace.isFile(childOf(root, path)));
  const ignoredAmong = ['--literal-pathspecs', 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--'];
  const ignored = new Set(
    records((files.length > 0 && tryGit(root, [...ignoredAmong, ...files.slice(0, MAX_ARGUMENTS)])) || ''),
  );
  return files.filter((path) => !ignored.has(path));
}

export function isInstructionFile(path: string): boolean {
  const kind = classify(path)?.kind;
  return kind === 'instructions' || kind === 'rule';
}

function instructionsAbove(repository: Repository, paths: readonly string[]): string[] {
  const folders = unique(['', ...paths.flatMap((path) => upwardFrom(parentOf(path)))]);
  const inFolder = (folder: string): string[] =>
    repository.store.workspace.list(childOf(repository.root, folder)).map((name) => childOf(folder, name));
  const markdown = folders.flatMap(inFolder).filter((path) => /\.md$/i.test(path));
  return existingFiles(repository, markdown.filter(isInstructionFile));
}

// A file that cannot be read gets a hash that nothing matches; `resume` shows it as unchecked for as long as that lasts.
function hashedLines(repository: Repository, paths: readonly string[]): string[] {
  return paths.toSorted(compareText).map((path) => `${repository.hashOf(path) ?? '0'.repeat(16)} ${path}`);
}
