// Decides whether a section is about one folder, from three kinds of evidence: its heading names the folder, its
// references lead into it, and they are written from it.
import { groupBy, oncePerPair, unique } from '../../text/collections.js';
import { listed } from '../../text/words.js';
import { isInside, nameOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Clue } from './clues.js';
import { canHoldInstructions } from './destinations.js';
import { isPackageFolder, namingOf, packagesByName } from './folder-names.js';

export interface Subject {
  folder: string;
  evidence: string[];
  /** The text says so itself, by a path in its heading or by the name of a package. */
  isStated: boolean;
}

export interface Topic {
  title: string;
  /** The code span that its text opens with. */
  opening: string | undefined;
  /** Each distinct one once. */
  clues: Clue[];
  /** Those in the heading. */
  titleClues: Clue[];
  /** It reads like a document of its own: it has subsections, or speaks of "this directory". */
  standsAlone: boolean;
}

/** What speaks for one folder. The first three run from 0 to 1. */
interface Tally {
  folder: string;
  named: number;
  leading: number;
  writtenFrom: number;
  /** The clues that lead there. */
  inside: Clue[];
  isSpelt: boolean;
  isPackage: boolean;
}

// Such a section tells how to go about any change, whichever folder it names.
const GENERAL_TOPIC =
  /\b(?:test(?:s|ing)?|commands?|scripts?|build(?:ing)?|setup|install\w*|getting started|quick\w*|workflows?|git|commits?|pull requests?|prs?|ci|release\w*|security|boundaries|before|safety|permissions?|examples?|never|always|critical|important|guarded|generated|structure|layout|architecture|overview|organi[sz]ation|key|principles|styl(?:e|ing)|docs|documentation|references?|resources|see also|related|project|repository|environment|config\w*|debug\w*|troubleshoot\w*)\b/i;
// Such a heading names one part of a product, whatever its folder is called.
const PART_OF_PRODUCT =
  /^(?:the )?(?:front-?end|back-?end|server|client|web|mobile|desktop|ui|api|cli|worker)(?: (?:app|package|service|code|rules|conventions|guidelines|notes))?$/i;
// Nearly every change is made in there.
const MAIN_CODE = /^(?:src|sources|lib|app|internal|pkg)$/i;

const [SOME, HALF, MOST] = [0.25, 0.5, 0.75];
/** With no name to go by, it takes this many references. */
const ENOUGH = 3;
const TOO_CLOSE = 0.1;

export function subjectOf(workspace: Workspace, topic: Topic): Subject | undefined {
  const tallies = talliesOf(workspace, topic).filter((tally) => isConvincing(workspace, tally, topic));
  const [best, ...others] = tallies.sort((a, b) => scoreOf(b) - scoreOf(a) || a.folder.length - b.folder.length);
  // A heading that lists several folders is about them all.
  const listsOthers = topic.titleClues.some(
    ({ kind, places }) => kind === 'folder' && !places.some((place) => isInside(place, best?.folder ?? '')),
  );
  if (!best || (listsOthers && topic.titleClues.length > 1)) return undefined;
  const isRival = ({ folder }: Tally): boolean => !isInside(folder, best.folder) && !isInside(best.folder, folder);
  if (others.some((other) => isRival(other) && scoreOf(best) - scoreOf(other) < TOO_CLOSE)) return undefined;
  const isStated = best.isSpelt || (best.named === 1 && best.isPackage && best.inside.length > 0);
  return { folder: best.folder, evidence: evidenceFor(best, topic), isStated };
}

// The name counts most: paths are often written from a package, though the text is about the part of it that is named.
function scoreOf({ named, leading, writtenFrom, isSpelt }: Tally): number {
  return 3 * (named + Number(isSpelt)) + leading + writtenFrom;
}

function isConvincing(workspace: Workspace, tally: Tally, { title, standsAlone, clues }: Topic): boolean {
  const { folder, named, leading, writtenFrom, inside, isSpelt, isPackage } = tally;
  if (!canHoldInstructions(workspace, folder)) return false;
  if (!isPackage && !standsAlone && (MAIN_CODE.test(folder) || !holdsOwnFiles(workspace, folder))) return false;
  if (isSpelt)
    return standsAlone || isPackage || (!GENERAL_TOPIC.test(nameOf(folder)) && (named > 0 || leading >= SOME));
  const isOwnName = named === 1 && GENERAL_TOPIC.exec(nameOf(folder))?.[0] !== nameOf(folder);
  const isGeneral = GENERAL_TOPIC.test(title) && !isOwnName;
  if (isOwnName && (standsAlone || (isPackage && clues.length === 0))) return true;
  if (named > SOME && standsAlone) return inside.length > 0 && leading >= (named >= MOST ? SOME : HALF);
  const telling = inside.filter(({ places }) => places.every((place) => isInside(place, folder))).length;
  if (isGeneral || telling === 0) return false;
  if (named > SOME && (isPackage || inside.length > 1)) return leading >= (isPackage ? HALF : MOST);
  if (isPackage && PART_OF_PRODUCT.test(title)) return leading === 1;
  // Any text may name what is defined elsewhere.
  if (inside.every(({ kind }) => kind === 'name')) return false;
  return (isPackage || writtenFrom >= HALF) && telling >= ENOUGH && leading >= (standsAlone ? MOST : 1);
}

/** Whether the references of a passage lead elsewhere than into a folder. */
export function leadsAwayFrom(folder: string, clues: readonly Clue[]): boolean {
  const inside = clues.filter(({ places }) => places.some((place) => isInside(place, folder)));
  return clues.length >= ENOUGH && inside.length < clues.length * SOME;
}

/** packages/ and apps/ only hold other folders, and nobody works in them. */
const holdsOwnFiles = oncePerPair(({ index }: Workspace, folder: string) =>
  index.entriesOf(folder).some((path) => !/(?:^|\/)\.|\.md$/.test(path) && index.hasFile(path)),
);

function talliesOf(workspace: Workspace, { title, opening, clues, titleClues }: Topic): Tally[] {
  const naming = namingOf(workspace, title);
  const [titled, another] = titleClues.filter(
    ({ kind, text }) => kind === 'folder' || (kind === 'file' && text.includes('/')),
  );
  const spelt = (titled && !another ? titled.places : opening && packagesByName(workspace).get(opening)) || [];
  const pairs = clues.flatMap((clue) => unique(clue.places.flatMap(upwardFrom)).map((folder) => ({ folder, clue })));
  const held = groupBy(pairs, ({ folder }) => folder);
  return unique([...spelt, ...naming.folders, ...held.keys()]).map((folder) => {
    const inside = held.get(folder)?.map(({ clue }) => clue) ?? [];
    const written = inside.filter(({ bases }) => bases.includes(folder) && !bases.includes(''));
    return {
      folder,
      named: naming.fitOf(folder),
      leading: inside.length / Math.max(clues.length, 1),
      writtenFrom: written.length / Math.max(clues.length, 1),
      inside,
      isSpelt: spelt.includes(folder),
      isPackage: isPackageFolder(workspace, folder),
    };
  });
}

function evidenceFor({ folder, named, isSpelt, inside }: Tally, { clues }: Topic): string[] {
  const telling = inside.filter(({ places }) => places.every((place) => isInside(place, folder)));
  const examples = listed(unique([...telling, ...inside].map(({ text }) => text)).slice(0, 2));
  const count = clues.length === 1 ? 'its one path or name' : `${inside.length} of its ${clues.length} paths and names`;
  return [
    ...(isSpelt || named > 0 ? ['it names the folder'] : []),
    ...(inside.length > 0 ? [`${count} ${inside.length === 1 ? 'leads' : 'lead'} there (${examples})`] : []),
  ];
}
