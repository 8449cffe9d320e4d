// Decides from its clues and its heading whether a section is about one folder.
import { sum } from '../../text/collections.js';
import { listed } from '../../text/words.js';
import { childOf, isInside, nameOf, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Clue } from './clues.js';
import { canHoldInstructions, foldersNamedIn, isPackageFolder } from './folder-names.js';

export interface Subject {
  folder: string;
  evidence: string[];
  /** The text says so itself, by a path in its heading or by the name of a package. */
  isStated: boolean;
  /** The share of its clues that lead there. */
  share: number;
}

export interface Passage {
  title: string;
  /** Each distinct one once. */
  clues: Clue[];
  /** Those in the heading. */
  titleClues: Clue[];
  /** It reads like a document of its own: it has subsections, or speaks of "this directory". */
  standsAlone: boolean;
}

/** What speaks for one folder. Shares are of the weight of all the passage's clues. */
interface Tally {
  folder: string;
  /** The weight of the clues that the folder holds. */
  support: number;
  share: number;
  /** The share that is written from this folder. */
  anchored: number;
  /** The share that the folder's parent holds. */
  nearby: number;
  /** How well the heading names it, from 0 to 1. */
  fit: number;
  /** No other folder fits the heading as well. */
  isBestFit: boolean;
  /** The heading spells out its path. */
  isInTitle: boolean;
  isPackage: boolean;
}

// Such a section tells how to go about any change, whichever folder it names.
const GENERAL_TOPIC =
  /\b(?:test(?:s|ing)?|commands?|scripts?|build(?:ing)?|setup|install\w*|getting started|quick\w*|workflows?|git|commits?|pull requests?|prs?|ci|release\w*|security|boundaries|before|safety|permissions?|examples?|never|always|critical|important|guarded|generated|structure|layout|architecture|overview|organi[sz]ation|key|principles|style|docs|documentation|references?|resources|see also|related|project|repository|environment|config\w*|debug\w*|troubleshoot\w*)\b/i;

// Such a heading names one part of a product, whatever its folder is called.
const PART_OF_PRODUCT =
  /^(?:the )?(?:front-?end|back-?end|server|client|web|mobile|desktop|ui|api|cli|worker)(?: (?:app|package|service|code|rules|conventions|guidelines|notes))?$/i;

// Nearly every change is made in there.
const MAIN_CODE = /^(?:src|lib|app|internal|pkg)$/;

export function subjectOf(workspace: Workspace, passage: Passage): Subject | undefined {
  const convincing = talliesOf(workspace, passage)
    .filter(
      ({ folder, isPackage }) =>
        isPackage || (!MAIN_CODE.test(folder) && (passage.standsAlone || holdsOwnFiles(workspace, folder))),
    )
    .filter((tally) => isNamedAndBorneOut(tally, passage) || isBorneOutAlone(tally, passage))
    .sort((a, b) => scoreOf(b) - scoreOf(a) || b.folder.length - a.folder.length);
  const [top] = convincing;
  if (!top) return undefined;
  // Paths are often written from a package, though the text is about the part of it that the heading names.
  const best =
    convincing.find(
      ({ folder, fit }) =>
        folder !== top.folder && isInside(folder, top.folder) && fit >= 0.5 && fit >= top.fit && !top.isInTitle,
    ) ?? top;
  const isRival = ({ folder }: Tally): boolean => !isInside(folder, best.folder) && !isInside(best.folder, folder);
  if (convincing.some((tally) => isRival(tally) && scoreOf(best) - scoreOf(tally) < 0.05)) return undefined;
  return {
    folder: best.folder,
    evidence: evidenceFor(best, passage),
    share: best.share,
    isStated: best.isInTitle || (best.fit === 1 && best.isPackage),
  };
}

function isNamedAndBorneOut(tally: Tally, { title, standsAlone }: Passage): boolean {
  const { folder, support, share, nearby, fit, isBestFit, isInTitle, isPackage } = tally;
  const isGeneral = GENERAL_TOPIC.test(title);
  if (isInTitle) return share >= 0.25 && (standsAlone || isPackage || !GENERAL_TOPIC.test(nameOf(folder)));
  const isPlaced = support > 0 || isBestFit;
  if (fit === 1 && isPackage && !GENERAL_TOPIC.test(nameOf(folder)) && (share >= 0.5 || standsAlone) && isPlaced)
    return true;
  if (!standsAlone) return !isGeneral && fit > 0 && share >= 0.6 && support >= (isPackage ? 1 : 1.5);
  if (fit === 1) return (share >= 0.25 && isPlaced) || (nearby >= 0.6 && folder.includes('/'));
  return fit > 0 && share >= (fit >= 0.5 ? 0.4 : 0.5) && support >= 1 && (fit >= 0.5 || !isGeneral);
}

function isBorneOutAlone(tally: Tally, { title, standsAlone }: Passage): boolean {
  const { support, share, anchored, isPackage } = tally;
  if (GENERAL_TOPIC.test(title) || !(isPackage || anchored >= 0.4)) return false;
  if (isPackage && PART_OF_PRODUCT.test(title) && share >= 0.9 && support >= 1) return true;
  return standsAlone ? share >= 0.65 && support >= 2 : share >= 0.9 && support >= 3;
}

function scoreOf({ share, anchored, fit, isInTitle, isPackage }: Tally): number {
  return share + anchored + 0.8 * fit + 2 * Number(isInTitle) + 0.2 * Number(isPackage);
}

/** packages/ and apps/ only hold other folders, and nobody works in them. */
function holdsOwnFiles({ index }: Workspace, folder: string): boolean {
  return [...index.childrenOf(folder)].some((name) => !/^\.|\.md$/.test(name) && index.hasFile(childOf(folder, name)));
}

function talliesOf(workspace: Workspace, { title, clues, titleClues }: Passage): Tally[] {
  const fits = new Map(foldersNamedIn(workspace, title).map(({ folder, fit }) => [folder, fit]));
  const [titled] = titleClues.length === 1 ? titleClues.filter(({ text }) => !/\.\w+$/.test(text)) : [];
  const total = sum(clues.map(({ weight }) => weight));
  const weightOf = (isCounted: (clue: Clue) => boolean): number =>
    sum(clues.filter(isCounted).map(({ weight }) => weight));
  const shareOf = (isCounted: (clue: Clue) => boolean): number => (total > 0 ? weightOf(isCounted) / total : 0);
  return [...new Set([...fits.keys(), ...clues.flatMap(({ holders }) => [...holders])])]
    .filter((folder) => canHoldInstructions(workspace, folder))
    .map((folder) => {
      const fit = fits.get(folder) ?? 0;
      return {
        folder,
        support: weightOf(({ holders }) => holders.has(folder)),
        share: total > 0 ? shareOf(({ holders }) => holders.has(folder)) : 1,
        anchored: shareOf(({ bases }) => bases.has(folder) && !bases.has('')),
        nearby: shareOf(({ holders }) => holders.has(parentOf(folder))),
        fit,
        isBestFit: [...fits].every(([other, otherFit]) => other === folder || otherFit < fit),
        isInTitle: titled?.place === folder,
        isPackage: isPackageFolder(workspace, folder),
      };
    });
}

function evidenceFor({ folder, fit, isInTitle }: Tally, { clues }: Passage): string[] {
  const inside = clues.filter(({ holders }) => holders.has(folder)).toSorted((a, b) => b.weight - a.weight);
  const examples = listed(inside.slice(0, 2).map(({ text }) => text));
  const all =
    clues.length === 1 ? 'the one path or name in it leads' : `all ${clues.length} paths and names in it lead`;
  const some = `${inside.length} of the ${clues.length} paths and names in it ${inside.length === 1 ? 'leads' : 'lead'}`;
  return [
    ...(isInTitle || fit > 0 ? ['its heading names the folder'] : []),
    inside.length > 0
      ? `${inside.length === clues.length ? all : some} there (${examples})`
      : 'it names nothing elsewhere',
  ];
}
