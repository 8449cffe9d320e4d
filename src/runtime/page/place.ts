// What the reader shows. It lives in the address, so the back button works and a link can point to it.
import type { PageFolder } from '../../features/map/page-data.js';
import { at, data, foldersByPath, root } from './data.js';

export interface Place {
  /** An index into the agents. */
  agent: number;
  start: PageFolder;
  /** The file that the agent reads, or "". */
  read: string;
  /** A file to show by itself instead of the session, or "". */
  file: string;
  line: number;
}

const listeners: ((place: Place) => void)[] = [];
let current = placeInAddress();

export function here(): Place {
  return current;
}

/** Calls the listener now, and after each move. */
export function follow(listener: (place: Place) => void): void {
  listeners.push(listener);
  listener(current);
}

/** Anything but a file leads back to the session. */
export function go(change: Partial<Place>): void {
  const place = { ...current, file: '', line: 0, ...change };
  const { agent, start, read, file, line } = place;
  const fields = { agent: at(data.agents, agent).agent, start: start.path, read, file, line: line ? String(line) : '' };
  const address = `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ''))}`;
  if (address !== location.hash) location.hash = address;
  arriveAt(place);
}

addEventListener('hashchange', () => {
  const place = placeInAddress();
  if ((Object.keys(place) as (keyof Place)[]).some((key) => place[key] !== current[key])) arriveAt(place);
});

function arriveAt(place: Place): void {
  current = place;
  for (const listener of listeners) listener(place);
}

function placeInAddress(): Place {
  const fields = new URLSearchParams(location.hash.slice(1));
  const agent = data.agents.findIndex((candidate) => candidate.agent === fields.get('agent'));
  const rest = {
    read: fields.get('read') ?? '',
    file: fields.get('file') ?? '',
    line: Number(fields.get('line')) || 0,
  };
  if (agent < 0) return { ...firstCut(), ...rest };
  return { agent, start: foldersByPath.get(fields.get('start') ?? '') ?? root, ...rest };
}

/** The page opens on the answer: a session that loses text, if there is one. */
function firstCut(): Pick<Place, 'agent' | 'start'> {
  for (const start of data.folders) {
    const agent = start.sessions.findIndex(({ trouble }) => trouble === 'cut');
    if (agent >= 0) return { agent, start };
  }
  return { agent: 0, start: root };
}
