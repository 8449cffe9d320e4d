import { isSample } from '../agents/catalog.js';
import { folderOf, type InstructionFile } from '../agents/instruction-files.js';
import type { Document } from '../document/document.js';
import type { MarkdownNode } from '../document/markdown.js';
import { managersFor } from '../references/commands/package-managers.js';
import { groupBy, oncePer } from '../text/collections.js';
import type { Project } from './project.js';
import type { Report, Rule } from './rule.js';
import { agentsGettingBoth, filesOver, isInForce } from './support/always-loaded.js';
import { outsideCode, placeIn, quoted } from './support/place.js';
import { RIVAL_STYLES, RIVALS, type Stance, stancesOf } from './support/stances.js';

interface Placed extends Stance {
  file: InstructionFile;
}

const keyOf = (action: string, isDemanded: boolean, scope: string): string => `${isDemanded}\0${action}\0${scope}`;
const indexOf = oncePer((document: Document) =>
  groupBy(stancesOf(document), ({ action, isDemanded, scope }) => keyOf(action, isDemanded, scope)),
);

export const conflict: Rule = {
  id: 'conflict',
  summary: 'Rules that are loaded together and cannot both be followed, or an unresolved merge conflict.',
  needs: 'file',
  *check(file, project): Iterable<Report> {
    const merges = mergeConflictsIn(file);
    yield* merges;
    // The two sides of a merge contradict each other for that one cause.
    if (merges.length > 0 || !isInForce(file)) return;
    const reported = new Set<MarkdownNode>();
    for (const stance of stancesOf(file.document)) {
      const report = reported.has(stance.sentence.block) ? undefined : conflictOf(project, { ...stance, file });
      if (!report) continue;
      reported.add(stance.sentence.block);
      yield report;
    }
  },
};

function mergeConflictsIn(file: InstructionFile): Report[] {
  const { document } = file;
  if (!document.text.includes('<<<<<<<') || isSample(file.path)) return [];
  const markers = [...document.text.matchAll(/^([<>])\1{6}(?: .*)?$/gm)];
  const openings = markers
    .filter((marker, i) => marker[1] === '<' && markers[i + 1]?.[1] === '>')
    .map(({ 0: line, index }) => ({ start: index, end: index + line.length }));
  // In the code of a file that speaks of merging, they are an example.
  return (/conflict|merg|rebas/i.test(document.text) ? outsideCode(document, openings) : openings).map((span) => ({
    ...placeIn(file, span),
    severity: 'error',
    message: 'a merge conflict is left unresolved here, so agents get both sides and the markers',
    help: 'keep the right text, and delete the other side and the marker lines',
  }));
}

/** Of two rules that disagree, the later one is reported. */
function conflictOf(project: Project, later: Placed): Report | undefined {
  const over = filesOver(project, later.file);
  for (const file of over.slice(0, over.indexOf(later.file) + 1)) {
    const isSameFile = file === later.file;
    const earlier = opposedIn(file, later, isSameFile);
    if (!earlier || hasOwnManager(project, later, file)) continue;
    const agents = isSameFile ? file.agents : agentsGettingBoth(project, file, later.file);
    if (agents.length === 0) continue;
    const { line } = placeIn(file, earlier.sentence.start);
    return {
      ...placeIn(later.file, later.sentence.start),
      agents,
      severity: isSameFile && rivalsOf(later.action, RIVAL_STYLES).length === 0 ? 'error' : 'warning',
      message: `this contradicts ${isSameFile ? `line ${line}` : `${file.path}:${line}`}, ${quoted(earlier.sentence.text)}`,
      help: 'delete one of the two, or say where each applies',
    };
  }
  return undefined;
}

function opposedIn(file: InstructionFile, later: Placed, isSameFile: boolean): Stance | undefined {
  // Under a heading of its own, a rule may be a stated exception to one elsewhere.
  if (!isSameFile && later.scope !== '') return undefined;
  const rivals = later.isDemanded ? rivalsOf(later.action, isSameFile ? [...RIVALS, ...RIVAL_STYLES] : RIVALS) : [];
  return [
    keyOf(later.action, !later.isDemanded, later.scope),
    ...rivals.map((rival) => keyOf(rival, true, later.scope)),
  ]
    .flatMap((key) => indexOf(file.document).get(key)?.[0] ?? [])
    .find(({ sentence }) => !isSameFile || sentence.start < later.sentence.start);
}

function rivalsOf(action: string, families: typeof RIVALS): string[] {
  if (!action.startsWith('use ')) return [];
  const actions = families.map((tools) => tools.map((tool) => `use ${tool}`));
  return actions.flatMap((family) => (family.includes(action) ? family.filter((rival) => rival !== action) : []));
}

/** A folder whose package manager differs from the one above it is a project of its own, and may say so. */
function hasOwnManager({ workspace }: Project, { file, action }: Placed, above: InstructionFile): boolean {
  const tool = RIVALS.flat().find((name) => action === `use ${name}`);
  if (!tool) return false;
  const managerOf = (at: InstructionFile): string | undefined => managersFor(workspace, folderOf(at), tool)[0]?.program;
  return managerOf(file) !== managerOf(above);
}
