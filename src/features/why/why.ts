import type { AgentId } from '../../agents/ids.js';
import type { Launch } from '../../agents/model.js';
import { surveyOf } from '../../agents/survey.js';
import { AgentbriefError } from '../../text/errors.js';
import { Lines } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import { fileToRead } from '../context/launch.js';
import { candidatesOf } from '../context/near-misses.js';
import { type Answer, answerFor } from './answer.js';
import { fileSubject, type Subject, wordSubjects } from './subjects.js';

/** Each place costs a session of every agent, and common words stand in thousands. */
const MAX_ANSWERED = 5;

export interface Place {
  file: string;
  line?: number;
  /** The line itself. */
  text?: string;
}

export interface WhyResult {
  matches: (Place & { agents: Answer[] })[];
  /** Further places where the words stand. */
  more: Place[];
}

/** For a file, a line or some words: which agents get it and when, or why not. */
export function explainWhy(
  launch: Launch,
  agents: readonly AgentId[],
  query: string,
  pathOf: (typed: string) => string,
): WhyResult {
  const { workspace } = launch;
  const named = fileSubject(workspace, query, pathOf);
  const subjects = named ? [named] : wordSubjects(workspace, query, searchedPaths(launch, agents));
  if (subjects.length === 0) {
    if (/^\S+\.\w+(?::\d+)?$/.test(query)) fileToRead(workspace, pathOf(query.replace(/:\d+$/, '')));
    throw new AgentbriefError(`no instruction file holds the words "${query}"; try fewer, or name a file`);
  }
  const placeOf = ({ path, line }: Subject): Place => ({ file: workspace.relative(path), line });
  return {
    matches: subjects.slice(0, MAX_ANSWERED).map((subject) => ({
      ...placeOf(subject),
      text:
        subject.line === undefined
          ? undefined
          : new Lines(maskSecrets(subject.file.decoded.text)).textOf(subject.line).trim(),
      agents: agents.map((agent) => answerFor(agent, launch, subject)),
    })),
    more: subjects.slice(MAX_ANSWERED).map(placeOf),
  };
}

// What a session meets from the root and from here includes imports and the user's own files.
function searchedPaths(launch: Launch, agents: readonly AgentId[]): string[] {
  const { workspace, startFolder } = launch;
  const sessions = agents.flatMap((agent) =>
    [workspace.root, startFolder].map((folder) => surveyOf(workspace).traceFrom(agent, folder)),
  );
  const met = sessions.flatMap(({ start, onTouch, onRequest, skipped }) => [
    ...start,
    ...onTouch,
    ...onRequest,
    ...skipped,
  ]);
  return [...candidatesOf(launch, []), ...met.map(({ path }) => path)];
}
