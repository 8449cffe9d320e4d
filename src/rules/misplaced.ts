import type { InstructionFile } from '../agents/instruction-files.js';
import { documentOf } from '../document/document.js';
import { sectionAt, within } from '../document/outline.js';
import { gistOf, type Sentence, sentencesOf } from '../document/sentences.js';
import { canHoldInstructions } from '../features/split/destinations.js';
import { agentsWithoutScopedRules } from '../features/split/scoped-forms.js';
import { type NarrowRule, narrowRulesOf } from '../references/prose/narrow-rules.js';
import { proceduresOf } from '../references/prose/procedures.js';
import { groupBy, sum } from '../text/collections.js';
import { counted } from '../text/words.js';
import { isInside } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Report, Rule } from './rule.js';
import { isAlwaysOn } from './support/always-loaded.js';
import { placeIn } from './support/place.js';

/** A file with more subjects than this needs `split`, not more hints. */
const MAX_SUBJECTS = 5;
/** In characters of prose. A shared tag line is no copy. */
const COPY = { least: 150, always: 1000, share: 0.5 };

export const misplaced: Rule = {
  id: 'misplaced',
  summary: 'A root rule about one folder or one type of file, or a copy of the README.',
  needs: 'file',
  *check(file, project): Iterable<Report> {
    if (!isAlwaysOn(project, file)) return;
    yield* narrowReports(project.workspace, file);
    yield* copyReports(project.workspace, file);
  },
};

function narrowReports(workspace: Workspace, file: InstructionFile): Report[] {
  return [...groupBy(narrowRulesOf(workspace, file), ({ subject }) => subject).values()]
    .slice(0, MAX_SUBJECTS)
    .filter(([rule]) => !isMostOfRepository(workspace, rule) && hasHome(workspace, file, rule))
    .map(([{ kind, subject, start }, ...more]) => {
      const about = kind === 'folder' ? `${subject}/` : `*${subject} files`;
      const others = more.length > 0 ? `, like ${counted(more.length, 'more passage')}` : '';
      const home = kind === 'folder' ? `${subject}/AGENTS.md` : 'a scoped rule';
      return {
        ...placeIn(file, start),
        severity: 'hint',
        message: `every session is given this, but it is only about ${about}${others}`,
        help: `move it to ${home}; agentbrief split shows which agents would still get it`,
      };
    });
}

/** No agent would lose it there, and it is not the steps of a procedure, which have a hint of their own. */
function hasHome(workspace: Workspace, file: InstructionFile, { kind, subject, start }: NarrowRule): boolean {
  const section = sectionAt(file.document, start);
  if (within(proceduresOf(file.document), section).length > 0) return false;
  if (kind === 'extension') return agentsWithoutScopedRules(workspace, file.agents).length === 0;
  return canHoldInstructions(workspace, subject) && !workspace.isIgnored(`${subject}/AGENTS.md`);
}

/** Nearly every task touches such a folder or type, so its rules are at home in the root. */
function isMostOfRepository({ index }: Workspace, { kind, subject }: NarrowRule): boolean {
  if (kind === 'folder' && /^(?:src|lib|app)$/.test(subject)) return true;
  const covered = index.paths.filter((path) => (kind === 'folder' ? isInside(path, subject) : path.endsWith(subject)));
  return covered.length > Math.max(20, index.paths.length / 2);
}

function copyReports(workspace: Workspace, file: InstructionFile): Report[] {
  const name = [...workspace.index.childrenOf('')].find((child) => /^readme\.md$/i.test(child));
  const readme = name === undefined ? undefined : workspace.read(workspace.absolute(name));
  if (!readme || readme === file.source) return [];
  const known = new Set(sentencesOf(documentOf(readme)).map(({ text }) => gistOf(text)));
  const all = sentencesOf(file.document);
  const copied = all.filter(({ text }) => text.length >= 20 && known.has(gistOf(text)));
  const lengthOf = (sentences: readonly Sentence[]): number => sum(sentences.map(({ text }) => text.length));
  const needed = Math.max(COPY.least, Math.min(COPY.always, lengthOf(all) * COPY.share));
  if (!copied[0] || lengthOf(copied) < needed) return [];
  return [
    {
      ...placeIn(file, copied[0].start),
      severity: 'hint',
      message: `${name} has ${copied.length} of this file's ${counted(all.length, 'sentence')} word for word`,
      help: `point to ${name} instead, so that there is one text to keep true`,
    },
  ];
}
