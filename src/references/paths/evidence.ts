// Much is spelt like a path and is none. The less a missing one looks like this repository's, the more must vouch for it.
import { isSample } from '../../agents/catalog.js';
import { AGENT_FOLDERS } from '../../agents/names.js';
import { plainTextOf, spanOf } from '../../document/markdown.js';
import { dependenciesOf, packageIn } from '../commands/runners/node-packages.js';
import type { Wording } from '../wording.js';
import type { Absence } from './absence.js';
import type { FilePaths } from './file-paths.js';
import { extensionOf, fileTypeOf } from './file-types.js';
import { lookupOf, stemOf } from './lookup.js';
import type { Mention } from './mention.js';
import { isGlob, isSourceRoot, isSpeltOut, namesOf } from './spelling.js';
import { isModelFile, startsInStateFolder } from './untracked.js';

const HOST_OR_VARIABLE =
  /^(?:[\w-]+(?:\.[\w-]+)*\.[a-z]{2,4}|[A-Z]+_[A-Z_]+|GOPATH|HOME|__dirname|\w+\.[a-z]+[A-Z]\w*)$/;
// "Next.js", "three.js", "coverage.py"
const PRODUCT = /^(?:[A-Z][A-Za-z]*\.js|[a-z\d]+\.(?:js|py))$/;
// As in "tests/examples", which may be two things.
const PLAIN_WORD = /^(?:tests?|scripts|sources?|apps|libs?)$/;

const OPPOSITES = /^(?:src|source)\/(?:dst|dest|destination|tgt|sink)$/;
const SHELL_SCRIPT_CALL = /^\.\/[\w-]+\.(?:sh|ps1|bat|cmd)$/;

const MIN_FOUND_IN_SKILL_TREE = 5;
const SHORT_BLOCK = 100;

export interface Suspect extends Absence {
  mention: Mention;
  wording: Wording;
}

/** Whether a missing path is, by its shape and the paths beside it, meant as one of this repository. */
export function isMeantHere(suspect: Suspect, paths: FilePaths): boolean {
  const { mention, written, realDepth } = suspect;
  if (mention.use === 'other' || mention.use === 'output' || written !== mention.path) return false;
  // "build.ps1/build.sh" is a choice.
  if (namesOf(written).slice(realDepth, -1).some(fileTypeOf)) return false;
  const isToolState =
    startsInStateFolder(written) && (realDepth === 0 || !AGENT_FOLDERS.includes(namesOf(written)[0] ?? ''));
  if (isToolState && mention.form !== 'link' && (realDepth === 0 || fileTypeOf(written) !== 'source')) return false;
  // An example or a vendored package may be a piece of another repository.
  if (isSample(paths.file.path) && !(realDepth > 0 && isSample(`${suspect.base}/`)) && mention.form !== 'tree')
    return false;
  if (mention.form === 'tree' && paths.resolver.placementOf(mention)) return isTreeEntryMeant(mention, paths);
  if (written.startsWith('/') && !isRootedPath(suspect)) return false;
  if (realDepth === 0 && namesOf(written).length > 1 && HOST_OR_VARIABLE.test(namesOf(written)[0] ?? '')) return false;
  if (realDepth === 0 && mention.form !== 'link' && isInDependency(written, paths)) return false;
  if (suspect.namesake && (!isLocal(suspect, paths) || paths.isBesideNeighbour(mention))) return false;
  if (mention.form === 'link') return realDepth > 0 || isSpeltOut(written);

  if ((mention.use === 'argument' || mention.use === 'sample') && !isArgumentMeant(suspect)) return false;
  if (paths.isPortable && realDepth < 2) return isSkillPathMeant(suspect, paths);
  return realDepth > 0 ? isAnchoredPathMeant(suspect, paths) : isLoosePathMeant(suspect, paths);
}

function isTreeEntryMeant(entry: Mention, paths: FilePaths): boolean {
  const { found, absent } = paths.tallyBeside(entry);
  // A list of routes is drawn much like a list of folders.
  const isFolder =
    entry.path.startsWith('/') && (entry.under !== undefined || isSourceRoot(namesOf(entry.path)[0] ?? ''));
  const isPath = !entry.path.includes(' ') && (isSpeltOut(entry.path) || isFolder);
  if (paths.isPortable) return isPath && found >= Math.max(MIN_FOUND_IN_SKILL_TREE, absent);
  return isPath && found > 0 && (found >= absent || isAboutThisRepository(paths));
}

// "boxicons/css/all.css", as it is imported. A member of the workspace is no foreign package.
function isInDependency(written: string, { workspace, resolver }: FilePaths): boolean {
  const name = /^([\w.-]+)\/./.exec(written)?.[1];
  if (name === undefined || isSourceRoot(name) || lookupOf(workspace).hasFolderNamed(name)) return false;
  const packages = resolver.homes.flatMap((home) => packageIn(workspace, home) ?? []);
  return packages.some((each) => dependenciesOf(each).includes(name));
}

// An argument is often made up, so it counts only in a folder that is real.
function isArgumentMeant({ mention, written, realDepth }: Suspect): boolean {
  const isInRealFolder = !fileTypeOf(written) || isGlob(written) || realDepth === namesOf(written).length - 1;
  return isInRealFolder && realDepth > Number(mention.use === 'sample');
}

// Most that starts with "/" is a route, or a path of a server or container.
function isRootedPath({ written, realDepth }: Absence): boolean {
  const [first = ''] = namesOf(written);
  const type = fileTypeOf(written);
  return realDepth > Number(first === 'app') && (isSourceRoot(first) || type === 'source' || type === 'prose');
}

/** Whether a path must be in the folder that the text is about, whatever other packages hold. */
function isLocal({ mention, written, attempts, wording }: Suspect, paths: FilePaths): boolean {
  const subject = paths.resolver.subjectOf(mention.block);
  const realDepth = attempts.find(({ base }) => base === subject)?.realDepth ?? 0;
  if (realDepth > 0 && realDepth === namesOf(written).length - 1) return true;
  if (!wording.isEntry || !(fileTypeOf(written) === 'source' || written.endsWith('/'))) return false;
  const { found, absent } = paths.tallyBeside(mention);
  if (subject !== paths.resolver.homes[0] && fileTypeOf(written) && found > absent) return true;
  return paths.isInventoryOf(subject, mention);
}

// In a text for any project, "src/" or "docs/" alone proves nothing.
function isSkillPathMeant({ mention, base, written, realDepth }: Suspect, paths: FilePaths): boolean {
  if (realDepth === 0 || !isSpeltOut(written)) return false;
  const isBundled = paths.file.path === `${base}/SKILL.md`;
  return isBundled || (paths.deepPaths > 1 && paths.tallyBeside(mention).found > 0);
}

/** Its first folder exists. */
function isAnchoredPathMeant({ mention, written, realDepth, wording }: Suspect, { workspace }: FilePaths): boolean {
  if (isSpeltOut(written) || isGlob(written) || mention.use === 'input' || mention.use === 'enter') return true;
  // "app/tasks/TaskService" names a class.
  if (/\/[A-Z][a-z]+[A-Z]\w*$/.test(written)) return false;
  const [first = '', ...rest] = namesOf(written);
  const isEitherOr =
    mention.form === 'prose' &&
    ((realDepth < 2 && PLAIN_WORD.test(first)) ||
      OPPOSITES.test(written) ||
      rest.length > realDepth ||
      rest.every((name) => workspace.index.has(name)));
  return !isEitherOr && (realDepth > 1 || (isSourceRoot(first) && (rest.length < 3 || wording.isPlace)));
}

/** Not even its first name exists. */
function isLoosePathMeant(suspect: Suspect, paths: FilePaths): boolean {
  const { mention, written, wording } = suspect;
  const extension = fileTypeOf(written) && extensionOf(written);
  if (!isAboutThisRepository(paths)) return false;
  // "../docs-site/index.md" is as likely in a clone next to this one.
  if (wording.isNearOtherPlace || /^\.\.\/.*\w\//.test(written)) return false;
  if (mention.use === 'enter') return !mayBeTheClone(mention, paths);
  if (mention.use === 'input') return isSpeltOut(written) || /^\.\/.+\/./.test(written);
  if (!isSpeltOut(written)) return false;
  if (namesOf(written).length === 1) {
    if (mention.form === 'code' && SHELL_SCRIPT_CALL.test(written)) return true;
    const isUsualKind = !extension || isModelFile(written) || lookupOf(paths.workspace).usesExtension(extension);
    return isUsualKind && isBareNameMeant(suspect, paths);
  }
  if (isSourceRoot(namesOf(written)[0] ?? '')) return true;
  // The top of a diagram that fits nowhere would take all its entries with it.
  if (mention.form === 'tree') return false;
  // "JavaScript/Node.js", "hooks/templates/"
  if (mention.form === 'prose' && (!extension || /^[A-Z].*\.js$/.test(written))) return false;
  // Nothing ties it to this repository: no folder has its first name, and no path beside it is real.
  if (lookupOf(paths.workspace).startsNowhere(written)) {
    if (namesOf(written).length > 2 && (mention.form === 'prose' || wording.startsWithProduct)) return false;
    if (paths.tallyBeside(mention).found === 0 && !wording.isEntry && !wording.isReference) return false;
  }
  if (wording.isEntry || wording.isPlace || wording.isReference) return true;
  // In passing, prose may be giving a choice ("index/types.ts"), and a long account citing a dependency's source.
  return mention.form !== 'prose' && !isInLongBlock(mention);
}

function isBareNameMeant({ mention, written, wording, namesake }: Suspect, paths: FilePaths): boolean {
  if (isNamingPattern(mention, paths)) return false;
  if (mention.form === 'prose')
    return wording.isEntry && !namesake && written.endsWith('/') && paths.tallyBeside(mention).found > 2;
  if (/^(?:\.\/)?(?:_|\.(?!\/))/.test(written)) return isModelFile(written) && (wording.isReference || wording.isPlace);
  // "doc.comms/" is a key in a data structure.
  if (/\w\.\w.*\/$/.test(written) && !wording.isEntry) return false;
  const type = fileTypeOf(written);
  const { found, absent } = paths.tallyBeside(mention);
  const isLikeItsNeighbours =
    paths.resolver
      .mentionsIn(mention.block)
      .slice(0, 40)
      .filter((other) => paths.statuses.get(other) === 'found' && isAlike(other.path, written)).length > 1;
  if (isLikeItsNeighbours) return type !== 'other';
  if (PRODUCT.test(written) && found === 0) return false;
  if (wording.isEntry) return type === 'source' || (found > 0 && (type !== 'other' || found > absent));
  if (type === 'source')
    return (wording.isPlace || wording.isReference || (found > 0 && !isInLongBlock(mention))) && !PRODUCT.test(written);
  // A folder's name alone may as well be a key prefix or a mount point.
  const isVouchedFor = type === undefined ? found > 0 : paths.whole.found > 2;
  return type !== 'other' && (wording.isReference || (wording.isPlace && isVouchedFor));
}

/** "Widget.client.jsx" shows a suffix on a made-up name, and so does "Widget.jsx" beside it. */
function isNamingPattern(mention: Mention, paths: FilePaths): boolean {
  const stem = stemOf(mention.path);
  if (fileTypeOf(mention.path) !== 'source' || /\.(?:config|conf|setup|d)\./.test(mention.path)) return false;
  const isAlike = (other: Mention): boolean => !other.path.includes('/') && stemOf(other.path) === stem;
  const alike = paths.neighboursOf(mention).filter(isAlike);
  // A test's name by itself is as likely one of a list of real ones.
  if (/\.(?:test|spec)\./.test(mention.path) && alike.every(({ path }) => path === mention.path)) return false;
  return (
    alike.some(({ path }) => path.split('.').length > 2) &&
    !alike.some((other) => paths.statuses.get(other) === 'found')
  );
}

function isInLongBlock({ block }: Mention): boolean {
  const { start, end } = spanOf(block);
  return block.type !== 'code' && end - start > SHORT_BLOCK;
}

function isAlike(a: string, b: string): boolean {
  return namesOf(a).length === 1 && extensionOf(a) === extensionOf(b);
}

// Rules get copied between projects, and some files describe what a tool will set up in its user's.
function isAboutThisRepository({ whole: { found, absent }, file }: FilePaths): boolean {
  return file.kind === 'rule' ? found >= absent : absent < 4 || found * 3 >= absent;
}

// "git clone …; cd acme"
function mayBeTheClone({ path, start }: Mention, { file }: FilePaths): boolean {
  const { text, tree } = file.document;
  const title = tree.children.find(({ type }) => type === 'heading');
  const lettersOf = (words: string): string => words.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  if (title && lettersOf(plainTextOf(title)).includes(lettersOf(namesOf(path)[0] ?? ''))) return true;
  return /\b(?:clone|worktree|mkdir|create|new|init|unzip|tar)\b/.test(text.slice(Math.max(0, start - 400), start));
}
