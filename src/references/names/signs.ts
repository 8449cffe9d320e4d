// Strong signs that a name which history never saw is meant as this project's.
import type { InstructionFile } from '../../agents/instruction-files.js';
import { contextOf } from '../../document/outline.js';
import { groupBy } from '../../text/collections.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isPortable } from '../audience.js';
import { textAt } from '../commands/manifest-files.js';
import { pathsWithin } from '../extract.js';
import { fileTypeOf } from '../paths/file-types.js';
import { Resolver } from '../paths/resolver.js';
import { Wording } from '../wording.js';
import { searchCode } from './code.js';
import { declarationOf } from './declarations.js';
import type { NameMention } from './mentions.js';
import { lacksFlag } from './programs.js';

/** The file that should declare it, or another name of its list that the project does declare. */
export type Sign = { script: string } | { file: string } | { sibling: string };

interface Name {
  file: InstructionFile;
  mention: NameMention;
  script: string | undefined;
}

const MIN_SIBLINGS = 3;
/** How far from a name the file that holds it may stand. */
const GAP = 40;
const TO_ITS_SCRIPT = /^[^`]*`(?: (?:flag|option))? (?:to|of|on|for) `$/;
const FROM_ITS_SCRIPT = /^` (?:\w+ )?(?:with|takes|accepts|supports|has)(?: the| an?)? `$/;
const TO_ITS_FILE = /^(?:\([^`]*\))?`(?: \w+)? (?:in|from) `$|^(?:\([^`]*\))?` \(`$/;
// Any library's functions may start so.
const COMMON_VERB =
  /^(?:get|set|is|has|use|on|to|from|as|with|new|create|make|build|add|remove|delete|update|find|list|read|write|load|save|parse|run|test|assert|expect|init|try|check|handle|render|send|fetch|search)$/;

/** The source file of the repository that a flag is given to. */
export function scriptOf(workspace: Workspace, file: InstructionFile, mention: NameMention): string | undefined {
  const { program, start, end } = mention;
  const { text } = file.document;
  const [path] = program
    ? pathsWithin(file.document, program)
    : pathsWithin(file.document, { start: start - 4 * GAP, end: end + GAP }).filter((other) =>
        other.start > start
          ? TO_ITS_SCRIPT.test(text.slice(end, other.start))
          : FROM_ITS_SCRIPT.test(text.slice(other.end, start)),
      );
  return path && fileTypeOf(path.path) === 'source' ? new Resolver(workspace, file).resolve(path)?.path : undefined;
}

/** `nowhere` are those of the names that no code has. */
export function signsAmong<N extends Name>(
  workspace: Workspace,
  names: readonly N[],
  nowhere: ReadonlySet<N>,
): Map<N, Sign> {
  const isClaimed = ({ file, mention }: N): boolean => {
    const wording = new Wording(file.document, mention);
    return !wording.isDisclaimed && !wording.isAboutAbsence && (mention.kind === 'flag' || !wording.isFramed);
  };
  const signs = new Map<N, Sign>();
  for (const name of names) {
    const { script, mention } = name;
    if (script !== undefined && lacksFlag(textAt(workspace, script) ?? '', mention.name) && isClaimed(name))
      signs.set(name, { script });
  }

  const isPlain = ({ mention: { isAlone, kind, name } }: N): boolean =>
    isAlone === true && kind !== 'flag' && /_|.[A-Z]/.test(name);
  const doubtful = [...nowhere].filter((name) => isPlain(name) && !isPortable(name.file) && isClaimed(name));
  const groupOf = ({ file, mention }: N): object => contextOf(file.document, mention.block).group;
  const groups = groupBy(doubtful.length > 0 ? names.filter(isPlain) : [], groupOf);
  const witnesses = new Map(doubtful.map((name) => [name, witnessesOf(name, groups.get(groupOf(name)) ?? [])]));
  const isDeclared = searchCode(
    workspace,
    '',
    [...witnesses.values()].flat().map(({ mention }) => declarationOf(mention)),
  );
  for (const [name, others] of witnesses) {
    const file = fileNamedFor(workspace, name);
    const sibling = others[0]?.mention.name;
    if (file !== undefined) signs.set(name, { file });
    else if (sibling && others.every(({ mention }) => isDeclared(declarationOf(mention)))) signs.set(name, { sibling });
  }
  return signs;
}

/** The other entries of its list, or the other functions of its list with the same prefix. All must be the project's own. */
function witnessesOf<N extends Name>(name: N, group: readonly N[]): N[] {
  const { mention, file } = name;
  const others = group.filter((other) => other.mention.name !== mention.name && other.mention.kind === mention.kind);
  const isEntry = (each: N): boolean => new Wording(file.document, each.mention).isEntry;
  const entries = isEntry(name)
    ? others.filter((other) => isEntry(other) && other.mention.isCall === mention.isCall)
    : [];
  if (entries.length >= MIN_SIBLINGS) return entries;
  const prefix = /^[a-z\d]+(?=_)/.exec(mention.name)?.[0];
  if (!mention.isCall || prefix === undefined || COMMON_VERB.test(prefix)) return [];
  return others.filter((other) => other.mention.isCall && other.mention.name.startsWith(`${prefix}_`));
}

/** As in "`parse()` in `src/parser.ts`". */
function fileNamedFor(workspace: Workspace, { file, mention }: Name): string | undefined {
  const { end } = mention;
  const [path] = pathsWithin(file.document, { start: end, end: end + GAP });
  if (!path || fileTypeOf(path.path) !== 'source' || !TO_ITS_FILE.test(file.document.text.slice(end, path.start)))
    return undefined;
  return new Resolver(workspace, file).resolve(path)?.path;
}
