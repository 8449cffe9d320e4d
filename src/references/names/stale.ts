// Decides which names are stale: those that the project declared when their line was written, and a few on strong signs.
import { isSample } from '../../agents/catalog.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { groupBy, unique } from '../../text/collections.js';
import { historyOf } from '../../workspace/history/history.js';
import { type NameRemoval, nameRemovalsOf } from '../../workspace/history/removed-names.js';
import { nameOf, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isAboutToday } from '../audience.js';
import { isBorrowedSkill } from '../commands/borrowed-skills.js';
import { fileIn } from '../commands/manifest-files.js';
import { referencesOf } from '../extract.js';
import { type Origin, originsOf } from '../origins.js';
import { lookupOf } from '../paths/lookup.js';
import { Wording } from '../wording.js';
import { type Query, searchCode } from './code.js';
import { declarationOf, isDeclaredBy, useOf } from './declarations.js';
import type { NameMention } from './mentions.js';
import { declarersOf, type Question } from './past.js';
import { ownProgramsOf } from './programs.js';
import { type Sign, scriptOf, signsAmong } from './signs.js';

const MAX_NAMES = 2000;
const PACKAGE_FILES = [
  'package.json',
  'pyproject.toml',
  'Cargo.toml',
  'go.mod',
  'composer.json',
  'Gemfile',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'Package.swift',
];

export interface OwnName {
  file: InstructionFile;
  mention: NameMention;
  /** The package that the file speaks for. */
  folder: string;
  /** The script that a flag is given to. */
  script: string | undefined;
}

export interface StaleName extends OwnName {
  /** Set when history proves it: `declarer` declared the name when this commit wrote the line. */
  origin?: Origin;
  declarer?: string;
  removal?: NameRemoval | undefined;
  /** Otherwise. */
  sign?: Sign;
}

/** The names of a file that may be the project's own. */
export function namesToLookUp(workspace: Workspace, file: InstructionFile): OwnName[] {
  const mentions = referencesOf(file.document).names.slice(0, MAX_NAMES);
  if (mentions.length === 0 || !isAboutToday(file) || isSample(file.path)) return [];
  const packageOf = (home: string): string =>
    upwardFrom(home).find((above) => fileIn(workspace, above, PACKAGE_FILES)) ?? '';
  const [folder = '', other] = unique(file.folders.map(packageOf));
  const isBorrowed = isBorrowedSkill(workspace, file);
  return mentions.flatMap((mention): OwnName | [] => {
    const script = mention.kind === 'flag' ? scriptOf(workspace, file, mention) : undefined;
    const { program } = mention;
    const isOwn = program ? ownProgramsOf(workspace).has(nameOf(program.value)) : true;
    if (script === undefined && (isBorrowed || !isOwn)) return [];
    // A program is the same from every package.
    return { file, mention, script, folder: program || other !== undefined ? '' : folder };
  });
}

export function staleNamesAmong(workspace: Workspace, names: readonly OwnName[]): StaleName[] {
  const missing = [...groupBy(names, ({ folder }) => folder)].flatMap(([folder, own]) =>
    lacking(workspace, folder, own),
  );
  const nowhere = new Set(lacking(workspace, '', missing));
  const proven = provenAmong(workspace, missing, nowhere);
  const signs = signsAmong(workspace, names, nowhere);
  const stale = names.flatMap((name): StaleName | [] => {
    const sign = signs.get(name);
    return proven.get(name) ?? (sign ? { ...name, sign } : []);
  });
  // What follows a subcommand that is gone has gone with it.
  const firstOfCall = groupBy(stale, ({ mention }) => mention.program ?? mention);
  return stale.filter(({ mention }) => {
    const first = firstOfCall.get(mention.program ?? mention)?.[0].mention;
    return first === mention || first?.kind !== 'subcommand';
  });
}

function lacking(workspace: Workspace, folder: string, names: readonly OwnName[]): OwnName[] {
  const queries = new Map<OwnName, Query>(names.map((name) => [name, useOf(name.mention)]));
  const isUsed = searchCode(workspace, folder, [...queries.values()]);
  // A component, a module or a subcommand may be named by its file alone.
  const hasFile = ({ mention: { kind, name, parents = [] } }: OwnName): boolean =>
    (kind === 'symbol' && lookupOf(workspace).hasFolderNamed(name)) ||
    lookupOf(workspace)
      .withStem(name)
      .some(
        (path) =>
          kind !== 'flag' &&
          (kind === 'subcommand'
            ? isCommandFile(path, parents)
            : nameOf(path).startsWith(name) && !/\.mdx?$/.test(path)),
      );
  return [...queries].filter(([name, query]) => isUsed(query) === false && !hasFile(name)).map(([name]) => name);
}

/** commands/auth/login.ts for "auth login". */
function isCommandFile(path: string, parents: readonly string[]): boolean {
  const folder = `/${parentOf(path)}`;
  const isPlaced = folder.endsWith('/commands') || folder.endsWith(`/commands/${parents.join('/')}`);
  return isPlaced && /(?<!\.test|\.spec)\.[jt]sx?$/.test(path);
}

function provenAmong(
  workspace: Workspace,
  missing: readonly OwnName[],
  nowhere: ReadonlySet<OwnName>,
): Map<OwnName, StaleName> {
  const history = missing.length > 0 ? historyOf(workspace) : undefined;
  if (!history) return new Map();
  const wordingOf = ({ file, mention }: OwnName): Wording => new Wording(file.document, mention);
  const origins = originsOf(
    history,
    missing.filter((name) => !wordingOf(name).isAboutAbsence && !isDeclaredInSample(name)),
  );
  const questionsOf = (name: OwnName): (Question & { origin: Origin })[] =>
    (origins.get(name) ?? [])
      .filter(({ isSameLine }) => isSameLine || !wordingOf(name).isDisclaimed)
      .map((origin) => ({ origin, commit: origin.commit.id, folder: name.folder, query: declarationOf(name.mention) }));
  const questions = new Map([...origins.keys()].map((name) => [name, questionsOf(name)]));
  const declarers = declarersOf(workspace, history, [...questions.values()].flat());

  const declared = [...questions].flatMap(([name, asked]) => {
    const question = asked.find((each) => declarers(each).length > 0);
    if (!question) return [];
    const { mention } = name;
    const isDefinedBy = (line: string, path: string): boolean =>
      question.query.words.some((word) => isDeclaredBy(mention, word, line, path));
    const { origin, commit: since, query } = question;
    return { name, origin, since, files: declarers(question), words: query.words, isDefinedBy };
  });
  const removals = nameRemovalsOf(workspace, history, declared);
  return new Map(
    declared.flatMap((each): [OwnName, StaleName][] => {
      const { name, origin, files } = each;
      const removal = removals.get(each);
      // Where another package has the same name, only the removal itself shows that it is not this one, moved.
      if (removal === 'moved' || (!removal && !nowhere.has(name))) return [];
      return [[name, { ...name, origin, declarer: removal?.file ?? files[0] ?? '', removal }]];
    }),
  );
}

/** A code sample that declares a name has made it up. */
function isDeclaredInSample({ file, mention }: OwnName): boolean {
  const { block, name, kind, start, end, isAlone } = mention;
  if (kind !== 'symbol' || isAlone) return false;
  const { text } = file.document;
  const span = text.slice(text.lastIndexOf('`', start) + 1, end + text.slice(end).search(/`|$/));
  const lines = block.type === 'code' ? block.value.split('\n') : [span];
  return lines.some((line) => isDeclaredBy(mention, name, line.trim(), 'sample.ts'));
}
