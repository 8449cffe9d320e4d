import { Absences } from '../../agents/absence.js';
import { classify } from '../../agents/catalog.js';
import { approvalOf } from '../../agents/hook-delivery/installed.js';
import type { AgentId } from '../../agents/ids.js';
import type { Launch, Load, Trace } from '../../agents/model.js';
import { AGENTS } from '../../agents/registry.js';
import { anyFileIn, surveyOf } from '../../agents/survey.js';
import { isArrival, trace } from '../../agents/trace.js';
import { isUtf16 } from '../../text/encoding.js';
import { Lines } from '../../text/lines.js';
import { estimateTokens } from '../../text/tokens.js';
import { counted, listed } from '../../text/words.js';
import { isInside, parentOf } from '../../workspace/paths.js';
import { isLeftOut, LEFT_OUT } from './matching.js';
import type { Subject } from './subjects.js';

/** What happens to the subject in a session from one start folder. */
export interface Outcome {
  /** From the repository root, which is ".". */
  startFolder: string;
  arrives: 'start' | 'read' | 'request' | 'partly' | 'never';
  reason: string;
  message: string;
  help?: string | undefined;
  uncertain?: string | undefined;
}

export interface Answer {
  agent: AgentId;
  basis: 'observed' | 'documented';
  version: string;
  /** From the start folder, then from the file's own folder where that ends otherwise. */
  outcomes: Outcome[];
}

type Result = Omit<Outcome, 'startFolder'>;

export function answerFor(agent: AgentId, launch: Launch, subject: Subject): Answer {
  const { workspace, startFolder } = launch;
  const home = homeOf(launch, subject.path);
  const outcomeFrom = (folder: string): Outcome => ({
    startFolder: workspace.relative(folder) || '.',
    ...outcomeOf(agent, { ...launch, startFolder: folder }, subject, home),
  });
  const here = outcomeFrom(startFolder);
  const isOwnFolderBetter = here.arrives === 'never' && home !== startFolder && launch.customAgent === undefined;
  const there = isOwnFolderBetter ? outcomeFrom(home) : here;
  const { basis, version } = AGENTS[agent];
  return { agent, basis, version, outcomes: there.message === here.message ? [here] : [here, there] };
}

/** The folder that a file speaks for. */
function homeOf({ workspace, startFolder }: Launch, path: string): string {
  if (!isInside(path, workspace.root)) return startFolder;
  const entry = classify(workspace.relative(path));
  return entry ? workspace.absolute(entry.folder) : parentOf(path);
}

function outcomeOf(agent: AgentId, launch: Launch, subject: Subject, home: string): Result {
  // The file's own folder first, so that it arrives as it would for someone who works there.
  const session = trace(agent, launch, [home, ...surveyOf(launch.workspace).startFolders].map(anyFileIn));
  const result = outcomeIn(session, launch, subject);
  const first = [...session.start, ...session.scoped, ...session.onTouch].find(({ file }) => file === subject.file);
  if (!first?.isFromHook || result.arrives === 'never') return result;
  const message = `${result.message}, from agentbrief's hook`;
  return { ...result, message, help: result.help ?? approvalOf(agent) };
}

function outcomeIn(session: Trace, launch: Launch, subject: Subject): Result {
  const { workspace } = launch;
  const { agent, halt, start, onTouch, onRequest, scoped } = session;
  if (halt) return { arrives: 'never', reason: halt.reason, message: halt.message, help: halt.help };
  const isOurs = (load: Load): boolean => load.file === subject.file && load.reason !== 'listed';
  const rule = scoped.find(({ file }) => file === subject.file);
  if (start.some(isOurs)) return outcomeOfLoads(launch, subject, start.filter(isOurs), 'start', 'at start');
  if (rule) {
    const patterns =
      listed(
        rule.patterns.map(({ text }) => text),
        3,
      ) || 'its patterns';
    return { arrives: 'read', reason: 'scoped-rule', message: `after it reads a file that matches ${patterns}` };
  }
  if (onTouch.some(isOurs)) {
    const first = onTouch.findIndex(isOurs);
    const bringer = onTouch.slice(0, first + 1).findLast(({ via }) => via === undefined);
    const folder = homeOf(launch, bringer?.path ?? subject.path);
    const alone = trace(agent, launch, [anyFileIn(folder)]);
    const loads = (alone.onTouch.some(isOurs) ? alone.onTouch : onTouch).filter(isOurs);
    const until = alone.afterCompact.some(isOurs) ? '' : ', until a compaction';
    return outcomeOfLoads(
      launch,
      subject,
      loads,
      'read',
      `after it reads a file in ${workspace.relative(folder)}/${until}`,
    );
  }
  const offered = onRequest.find(({ file }) => file === subject.file);
  if (offered) return outcomeOfOffer(offered);
  return outcomeOfAbsent(launch, session, subject);
}

function outcomeOfOffer({ reason, listing }: Load): Result {
  const message = 'only when the model or you ask for it';
  if (!listing) return { arrives: 'request', reason, message };
  const { cut, description, text } = listing;
  if (cut) {
    const loss = description ? 'its description is cut' : 'the model gets its name but no description';
    return {
      arrives: 'partly',
      reason: 'truncated',
      message: `${message}, and ${loss}: ${cut.message}`,
      help: cut.help,
    };
  }
  const cost = `${description ? 'name and description are' : 'name is'} in every session (${counted(estimateTokens(text), 'token')})`;
  return { arrives: 'request', reason, message: `${message}; its ${cost}` };
}

function outcomeOfAbsent(launch: Launch, session: Trace, subject: Subject): Result {
  const { reason, message, help, by } = new Absences(launch, session).explain(subject.path);
  const twin = reason === 'duplicate' && by !== undefined ? launch.workspace.read(by) : undefined;
  if (twin && session.onRequest.some(({ file }) => file === twin)) {
    return { arrives: twin.bytes.equals(subject.file.bytes) ? 'request' : 'never', reason, message };
  }
  if (twin && twin !== subject.file)
    return { arrives: session.start.some(({ file }) => file === twin) ? 'start' : 'read', reason, message };
  const { workspace } = launch;
  const isPersonal = by !== undefined && !(isInside(by, workspace.root) && workspace.index.has(workspace.relative(by)));
  return { arrives: 'never', reason, message: isPersonal ? `on this machine, ${message}` : message, help: help };
}

function outcomeOfLoads(
  { workspace }: Launch,
  subject: Subject,
  loads: Load[],
  arrives: Result['arrives'],
  when: string,
): Result {
  const { file, line } = subject;
  if (isUtf16(file.decoded)) {
    return {
      arrives: 'never',
      reason: 'encoding',
      message: 'the file is UTF-16, which arrives as garbage',
      help: 'save it as UTF-8',
    };
  }
  const [first] = loads;
  const uncertain = loads.find((load) => load.uncertain)?.uncertain;
  const cut = loads.find((load) => load.truncated)?.truncated;
  if (cut && (line === undefined || line >= cut.line)) {
    const message = `cut at line ${cut.line}: ${cut.message}`;
    return {
      arrives: line === undefined ? 'partly' : 'never',
      reason: 'truncated',
      message,
      help: cut.help,
      uncertain,
    };
  }
  if (
    line !== undefined &&
    isLeftOut(
      new Lines(file.utf8).textOf(line),
      loads.map(({ text }) => text),
    )
  ) {
    return {
      arrives: 'never',
      reason: 'removed',
      message: LEFT_OUT,
      help: 'move the text into the body, outside any comment',
    };
  }
  const bringers = loads.filter(isArrival).map(({ via, path }) => via ?? path);
  const names = listed(
    bringers.map((path) => workspace.relative(path)),
    3,
  );
  const isDirect = bringers.length === 1 && bringers[0] === subject.path;
  const route = bringers.length > 1 ? `, ${bringers.length} times: through ${names}` : `, through ${names}`;
  return { arrives, reason: first?.reason ?? '', message: isDirect || !names ? when : when + route, uncertain };
}
