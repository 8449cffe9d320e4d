// The answer of `why`, read from the sessions that the page carries.
import type { PageFolder, Part, Source } from '../../features/map/page-data.js';
import { isLeftOut, LEFT_OUT } from '../../features/why/matching.js';
import { oncePer } from '../../text/collections.js';
import { Lines } from '../../text/lines.js';
import { at, data, labelOf, type Moment, readOf, root, sourceOf, startOf, textOf, textOfPart } from './data.js';
import { button, type Child, element } from './dom.js';
import { go } from './place.js';

interface Outcome {
  arrives: boolean;
  message: string;
  start: PageFolder;
  read: string;
}

const linesOf = oncePer((source: Source) => new Lines(textOf(source)));

/** One line that names the agents which get a line, and those which miss it. */
export function reachSummary(source: Source, line: number): Child {
  return data.agents.map(({ name }, agent) => {
    const [fromRoot, fromHome] = outcomesOf(source, line, agent);
    if (fromRoot?.arrives) return element('span.level.fine', `✓ ${name}`);
    return fromHome?.arrives
      ? element('span.level.warning', `${name} only when started there`)
      : element('span.level.error', `✗ ${name} misses it`);
  });
}

/** For each agent, when a file or one of its lines arrives, or why not. */
export function reachRows(source: Source, line: number): HTMLElement {
  const rows = data.agents.flatMap(({ name }, agent) =>
    outcomesOf(source, line, agent).map(({ arrives, message, start, read }, _, { length }) => {
      const from = length > 1 ? `from ${start === root ? 'the root' : labelOf(start)}: ` : '';
      const session = button('link', () => go({ agent, start, read }), name);
      return element(`div.miss.${arrives ? 'fine' : 'loss'}`, session, ` ${from}${message}`);
    }),
  );
  return element('div.reach', rows);
}

/** From the root, and then from the file's own folder where that ends otherwise. */
function outcomesOf(source: Source, line: number, agent: number): Outcome[] {
  const home = at(data.folders, source.folder);
  const fromRoot = outcomeFrom(root, source, line, agent);
  const fromHome = fromRoot.arrives || home === root ? fromRoot : outcomeFrom(home, source, line, agent);
  return fromHome.message === fromRoot.message ? [fromRoot] : [fromRoot, fromHome];
}

function outcomeFrom(start: PageFolder, source: Source, line: number, agent: number): Outcome {
  const home = at(data.folders, source.folder);
  const partsIn = ({ parts }: Moment): Part[] =>
    parts.filter((part) => sourceOf(part) === source && part.reason !== 'listed');
  const atStart = partsIn(startOf(at(start.sessions, agent)));
  if (atStart.length > 0) return { start, read: '', ...judge(atStart, source, line, 'at start') };

  const inHome = readOf(start, agent, home.firstGroup);
  const where = { start, read: labelOf(home) };
  if (partsIn(inHome).length > 0) {
    return { ...where, ...judge(partsIn(inHome), source, line, `after it reads a file in ${labelOf(home)}`) };
  }
  if (inHome.onRequest.includes(source))
    return { ...where, arrives: true, message: 'only when the model or you ask for it' };
  const miss = inHome.misses.find((one) => one.source !== undefined && at(data.sources, one.source) === source);
  if (miss) return { ...where, arrives: miss.weight === 'waiting' || miss.isCopy === true, message: miss.message };
  // An import lies in one folder and may be brought by a file of any other.
  for (const folder of start === root ? data.folders : []) {
    const parts = partsIn(readOf(root, agent, folder.firstGroup));
    if (parts.length > 0)
      return {
        start,
        read: labelOf(folder),
        ...judge(parts, source, line, `after it reads a file in ${labelOf(folder)}`),
      };
  }
  return { ...where, arrives: false, message: 'it never loads this file' };
}

function judge(
  parts: readonly Part[],
  source: Source,
  line: number,
  when: string,
): Pick<Outcome, 'arrives' | 'message'> {
  const cut = parts.find((part) => part.cut)?.cut;
  if (cut && (line === 0 || line >= cut.line))
    return { arrives: false, message: `cut at line ${cut.line}: ${cut.message}` };
  if (line > 0 && isLeftOut(linesOf(source).textOf(line), parts.map(textOfPart)))
    return { arrives: false, message: LEFT_OUT };
  return { arrives: true, message: when };
}
