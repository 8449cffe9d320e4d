// Decides which versions contradict the manifests: by history where they once agreed, else by their wording.
import { isSample } from '../../agents/catalog.js';
import type { InstructionFile } from '../../agents/instruction-files.js';
import { sentenceAround } from '../../document/sentences.js';
import { unique } from '../../text/collections.js';
import { type Commit, type History, historyOf } from '../../workspace/history/history.js';
import { textsAt } from '../../workspace/history/snapshots.js';
import type { Workspace } from '../../workspace/workspace.js';
import { isAboutToday, isPortable } from '../audience.js';
import { referencesOf } from '../extract.js';
import { type Origin, originsOf } from '../origins.js';
import { Wording } from '../wording.js';
import { breakingCommitsOf } from './changes.js';
import { declarationsOf, holdingFor, setupLinesOf } from './declared.js';
import { type Declaration, declarationsIn } from './manifests.js';
import type { VersionMention } from './mentions.js';
import { compareVersions, overlap, seriesOf } from './ranges.js';

const MAX_VERSIONS = 500;
/** A longer one is an account of something, in which any version may come up. */
const SHORT_SENTENCE = 200;
/** Git is asked what so many of the manifests that disagree once said. */
const MAX_MANIFESTS = 5;

// The version is one at which something began or ended, or one that is not meant.
const NOT_THE_CURRENT_BEFORE =
  /\b(?:since|until|before|after|from|in|as of|than|no|not|drop\w*|pre|under|below|above|older|legacy|vs|was|were|previously|formerly|unlike|against|between)[- ][\s*`(]*$|\b(?:upgrad|migrat|downgrad)\w+ [^,;]*$/i;
const MAY_BE_ANOTHER = /\b(?:on|for|to|if|when|like)[- ][\s*`(]*$/i;
const NOT_THE_CURRENT_AFTER =
  /^(?:\.x)?\+?[`*)]*(?:'s| ?(?:→|->)|[ -](?:and (?:earlier|older|below)|or (?:earlier|older|below)|vs|versus|only|style|compat\w*|(?:\w+ ){0,2}(?:features?|syntax|apis?|idioms?|patterns?|semantics|behaviou?r)|adds?|added|introduc\w+|remov\w+|deprecat\w+|chang\w+|dropped|ha[sd]|does\w*|is(?:n't| not)|made|makes|breaks?|broke|renamed|support(?:s|ed)?|requires?|needs?|allows?|provides?|ships?|lacks?)\b)/i;
const REQUIRES =
  /\b(?:requir\w+|needs?|must|minimum|at least|prerequisites?|supports?|supported|targets?|platforms?|runtimes?|versions?|language|stack|technolog\w+|toolchain|environment|setup|install\w*|dependencies|built|written|project|application|library|framework)\b|需要|要求|必要|技术栈|環境|环境/i;

export interface Mismatch {
  file: InstructionFile;
  /** Its span now starts at the tool's name. */
  mention: VersionMention;
  /** Those that hold for the file. None agrees. */
  declarations: [Declaration, ...Declaration[]];
  /** The text gives it as the project's version, and nothing in the repository agrees, so that it is stale without history. */
  isClaimed: boolean;
}

export interface StaleVersion extends Mismatch {
  declaration: Declaration;
  /** Set when history proves it: the manifest agreed when this commit wrote the line. */
  origin?: Origin;
  /** The change that ended that, with no commit if it is not committed yet. */
  change?: { commit: Commit | undefined } | undefined;
}

export function mismatchesIn(workspace: Workspace, file: InstructionFile): Mismatch[] {
  const mentions = referencesOf(file.document).versions.slice(0, MAX_VERSIONS);
  if (mentions.length === 0 || !isAboutToday(file) || isSample(file.path)) return [];
  return mentions.flatMap((written): Mismatch | [] => {
    const tool = written.tools.find(({ key }) => declarationsOf(workspace).has(key));
    const all = declarationsOf(workspace).get(tool?.key ?? '') ?? [];
    const [first, ...others] = holdingFor(file, all).filter(({ ranges }) => ranges.length > 0);
    const mention = { ...written, start: tool?.start ?? written.start };
    if (!first || agrees(mention, [first, ...others]) || isRunOn(workspace, mention, [first, ...others])) return [];
    const wording = new Wording(file.document, mention);
    const { before, after } = sentenceAround(file.document.text, mention.block, mention);
    if (wording.isAboutAbsence || NOT_THE_CURRENT_AFTER.test(after)) return [];
    const lead = before.replace(/\b(?:built|based|runs?|written|pinned|set|depends) (?:on|in|to) /i, '');
    if (NOT_THE_CURRENT_BEFORE.test(lead)) return [];
    const isClaimed =
      !isPortable(file) &&
      !agrees(
        mention,
        all.filter(({ ranges }) => ranges.length > 0),
      ) &&
      isPlausible(mention, first) &&
      // "Laravel 12, with the layout of Laravel 10"
      !mentions.some(
        (other) => other.tools.some(({ key }) => key === first.tool) && agrees(other, [first, ...others]),
      ) &&
      (!wording.isDisclaimed || wording.isMade) &&
      !MAY_BE_ANOTHER.test(lead) &&
      !wording.isFramed &&
      ((!mention.isMinimum && before.length + after.length < SHORT_SENTENCE) ||
        wording.isEntry ||
        REQUIRES.test(before + after));
    return { file, mention, declarations: [first, ...others], isClaimed };
  });
}

/** Whether a tool's declarations bear a version out. */
function agrees({ version, isMinimum }: VersionMention, declarations: readonly Declaration[]): boolean {
  const series = seriesOf(version);
  const ofKind = (wanted: Declaration['kind']): Declaration[] => declarations.filter(({ kind }) => kind === wanted);
  const admit = (some: Declaration[], range = series): boolean =>
    some.length === 0 || some.some(({ ranges }) => ranges.some((each) => overlap(each, range)));
  const [requirements, picks] = [ofKind('requirement'), [...ofKind('pin'), ...ofKind('dependency')]];
  // "Node 20 or later" is true of a pin of 24, unless the manifest refuses 20.
  if (isMinimum) return admit(requirements) && admit(picks, { low: version });
  const isLeastRequired = requirements.some(({ ranges }) => ranges.some(({ low }) => overlap(series, seriesOf(low))));
  return picks.length > 0 ? admit(picks) || (isLeastRequired && admit(requirements)) : admit(requirements);
}

/** A version that no manifest refuses may be the one of the project's CI or container. */
function isRunOn(workspace: Workspace, mention: VersionMention, declarations: readonly Declaration[]): boolean {
  const tool = declarations[0]?.tool ?? '';
  if (
    !agrees(
      mention,
      declarations.filter(({ kind }) => kind === 'requirement'),
    )
  )
    return false;
  if (!declarations.some(({ kind }) => kind === 'pin')) return false;
  const numbers = new RegExp(`(?<![\\w.@])${mention.version.join('\\.')}(?!\\d)`);
  return setupLinesOf(workspace).some((line) => line.includes(tool) && numbers.test(line));
}

// "Vitest 340" counts tests.
function isPlausible({ version: [major = 0] }: VersionMention, { ranges }: Declaration): boolean {
  return ranges.some(({ low: [declared = 0] }) => major <= declared + 4 && major >= declared - 14);
}

export function staleVersionsAmong(workspace: Workspace, mismatches: readonly Mismatch[]): StaleVersion[] {
  const history = mismatches.length > 0 ? historyOf(workspace) : undefined;
  const proven = history ? provenAmong(history, mismatches) : new Map<Mismatch, StaleVersion>();
  return mismatches.flatMap((mismatch) => {
    const { mention, declarations, isClaimed } = mismatch;
    const declaration = declarations.find((each) => !agrees(mention, [each])) ?? declarations[0];
    return proven.get(mismatch) ?? (isClaimed ? { ...mismatch, declaration } : []);
  });
}

function provenAmong(history: History, mismatches: readonly Mismatch[]): Map<Mismatch, StaleVersion> {
  const origins = originsOf(history, mismatches);
  const placesOf = (mismatch: Mismatch): { origin: Origin; declaration: Declaration; commit: string; path: string }[] =>
    (origins.get(mismatch) ?? [])
      .filter(({ isSameLine }) => isSameLine || mismatch.isClaimed)
      .flatMap((origin) =>
        unique(mismatch.declarations.filter((each) => !agrees(mismatch.mention, [each])))
          .slice(0, MAX_MANIFESTS)
          .map((declaration) => ({ origin, declaration, commit: origin.commit.id, path: declaration.path })),
      );
  const textOf = textsAt(history, mismatches.flatMap(placesOf));
  const agreed = mismatches.flatMap((mismatch) => {
    const holdsIn = ({ tool, kind, path }: Declaration, text: string): boolean => {
      const then = declarationsIn(path, text).filter(
        (each) => each.tool === tool && each.kind === kind && each.ranges.length > 0,
      );
      return then.length > 0 && agrees(mismatch.mention, then);
    };
    const place = placesOf(mismatch).find((each) => holdsIn(each.declaration, textOf(each) ?? ''));
    return place ? { ...place, mismatch, holdsIn: (text: string): boolean => holdsIn(place.declaration, text) } : [];
  });
  const changes = breakingCommitsOf(history, agreed);
  return new Map(
    agreed.map((each) => [
      each.mismatch,
      { ...each.mismatch, declaration: each.declaration, origin: each.origin, change: changes.get(each) },
    ]),
  );
}

/** What the text should say: the least version that the declaration allows, with as many numbers as the text has. */
export function versionFor({ mention, declaration }: StaleVersion): string {
  const [low = []] = declaration.ranges.map((range) => range.low).sort(compareVersions);
  return mention.version.map((_, i) => low[i] ?? 0).join('.');
}
