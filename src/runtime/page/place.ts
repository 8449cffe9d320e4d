// What the page shows. It lives in the address, so the back button and a reload work, and a link can point to it.
import type { PageFolder } from '../../features/map/page-data.js';
import { at, data, folderAround, foldersByPath, labelOf, root } from './data.js';

export interface Place {
  /** An index into the agents. */
  agent: number;
  start: PageFolder;
  /** The file that the agent reads, or "". */
  read: string;
  /** A file to show by itself instead of the session, or "". */
  file: string;
  line: number;
  /** What the address names and the map lacks. */
  notices: string[];
}

/** Choices of view, which are no step in the history. "" is the default. */
const settings = { mode: '', tab: '', theme: '' };
type Setting = keyof typeof settings;
for (const name of Object.keys(settings) as Setting[]) settings[name] = fieldsInAddress().get(name) ?? '';

const listeners: ((place: Place) => void)[] = [];
let current = placeInAddress();
let isStepping = false;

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
  const place = { ...current, file: '', line: 0, notices: [], ...change };
  writeAddress(place, isStepping);
  arriveAt(place);
}

export function settingOf(name: Setting): string {
  return settings[name];
}

export function set(name: Setting, value: string): void {
  settings[name] = value;
  writeAddress(current, true);
}

addEventListener('hashchange', () => arriveAt(placeInAddress()));
// Walking through a table or a list is one step in the history, not one for each key.
function noteInput(event: Event): void {
  isStepping = event instanceof KeyboardEvent && /^(?:Arrow|Page|Home|End)/.test(event.key);
}
for (const type of ['keydown', 'pointerdown']) addEventListener(type, noteInput, true);

function writeAddress({ agent, start, read, file, line }: Place, replaces: boolean): void {
  const fields = { agent: at(data.agents, agent).agent, start: start.path, read, file, line: line ? String(line) : '' };
  const address = new URL(location.href);
  address.hash = String(
    new URLSearchParams(Object.entries({ ...fields, ...settings }).filter(([, value]) => value !== '')),
  );
  if (address.href !== location.href) history[replaces ? 'replaceState' : 'pushState'](null, '', address);
}

function arriveAt(place: Place): void {
  current = place;
  for (const listener of listeners) listener(place);
}

function fieldsInAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

function placeInAddress(): Place {
  const fields = fieldsInAddress();
  const [id, typed] = [fields.get('agent'), fields.get('start')];
  const opening = id === null && typed === null ? firstCut() : { agent: 0, start: root };
  const path = typed?.replaceAll('\\', '/').replace(/^\.?\/|\/+$/g, '') || '.';
  const start = typed === null ? opening.start : (foldersByPath.get(path) ?? folderAround(path));
  const found = data.agents.findIndex(({ agent }) => agent === id?.toLowerCase());
  const agent = found < 0 ? opening.agent : found;
  const notices = [
    id !== null && found < 0 && `This map has no agent "${id}". It shows ${at(data.agents, agent).name}.`,
    typed !== null &&
      start.path !== path &&
      `This map has no folder "${typed}". It shows ${labelOf(start)}, the nearest above.`,
  ].filter((notice) => notice !== false);
  const [read, file] = [fields.get('read') ?? '', fields.get('file') ?? ''];
  return { agent, start, read, file, line: Number(fields.get('line')) || 0, notices };
}

/** The page opens on the answer: a session that loses text, if there is one. */
function firstCut(): Pick<Place, 'agent' | 'start'> {
  for (const start of data.folders) {
    const agent = start.sessions.findIndex(({ trouble }) => trouble === 'cut');
    if (agent >= 0) return { agent, start };
  }
  return { agent: 0, start: root };
}
