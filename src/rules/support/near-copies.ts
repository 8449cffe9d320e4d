// Copies for different agents drift apart, and an agent that reads both names still gets nearly all of it twice.

import type { AgentId } from '../../agents/ids.js';
import { INSTRUCTION_STEMS } from '../../agents/names.js';
import { AGENTS } from '../../agents/registry.js';
import type { Region } from '../../agents/survey.js';
import { groupBy, oncePer, unique } from '../../text/collections.js';
import { counted } from '../../text/words.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Project } from '../project.js';
import { FILE_START, type Report } from '../rule.js';
import { candidatesIn, isReportedAsDrift, wordingIn } from './reach.js';

/** Of the shorter file's lines. */
const MIN_SHARE = 0.8;
const MIN_LINES = 2;
/** No stub is longer, and most folders hold one file and its stubs. */
const MAX_STUB_BYTES = 30;
/** A title, a comment or a line that sends the reader to another instruction file. */
export const POINTER_LINE: RegExp = new RegExp(`^#+ |^<!--.*-->$|(?:${INSTRUCTION_STEMS})\\.md`);

interface Pair {
  home: string;
  original: SourceFile;
  copy: SourceFile;
  shared: number;
}

const pairsOf = oncePer((region: Region): Pair[] => {
  const candidates = candidatesIn(region).filter(
    ({ kind, file }) => kind === 'instructions' && file.bytes.length > MAX_STUB_BYTES,
  );
  const crowded = [...groupBy(candidates, ({ home }) => home)].filter(([, entries]) => entries.length > 1);
  return crowded.flatMap(([home, entries]) => {
    const files = unique(entries.map(({ file }) => file));
    return files.flatMap((copy, i) =>
      files.slice(0, i).flatMap((original) => {
        const [a, b] = [wordingIn(original), wordingIn(copy)];
        const lines = [...a].filter((line) => b.has(line));
        const shared = lines.length;
        const isNear = shared >= MIN_LINES && shared >= MIN_SHARE * Math.min(a.size, b.size);
        return isNear && !lines.every((line) => POINTER_LINE.test(line)) ? { home, original, copy, shared } : [];
      }),
    );
  });
});

export function nearCopyReports(project: Project, agent: AgentId, reported: ReadonlySet<SourceFile>): Report[] {
  const { workspace, survey } = project;
  return survey.regions.flatMap(pairsOf).flatMap(({ home, original, copy, shared }): Report[] => {
    const { start } = survey.startIn(agent, home);
    if (![original, copy].every((file) => !reported.has(file) && start.some((load) => load.file === file))) return [];
    if (isReportedAsDrift(project, home, [original.real, copy.real])) return [];
    return [
      {
        ...FILE_START,
        severity: 'warning',
        file: workspace.relative(copy.real),
        message: `${AGENTS[agent].name} gets ${counted(shared, 'line')} of this file twice: ${workspace.relative(original.real)} has them too`,
        help: 'keep the shared lines in one of the two, best in AGENTS.md',
        agents: [agent],
      },
    ];
  });
}
