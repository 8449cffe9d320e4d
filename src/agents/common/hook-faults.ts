// Hooks and MCP servers in a shape or a file that their agent passes over.
import { type Fields, fieldAt, isFields } from '../../document/data.js';
import { JSONC, parseJson } from '../../document/json.js';
import { closest } from '../../text/words.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Fault } from '../model.js';
import { settingFault } from './settings.js';

const GROUP = '{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }';

/** For agents whose hooks are a mapping of events to groups of handlers, and that skip each malformed part alone. */
export function skippedHooks(file: SourceFile, { hooks }: Fields, agent: string, events: readonly string[]): Fault[] {
  const fault = (keys: (string | number)[], message: string, help: string): Fault =>
    settingFault(file, ['hooks', ...keys], `${agent} ${message}`, help);
  if (hooks === undefined || hooks === null || (Array.isArray(hooks) && hooks.length === 0)) return [];
  if (!isFields(hooks)) return [fault([], 'runs none of these hooks', 'make "hooks" a mapping of events to lists')];
  return Object.entries(hooks).flatMap(([event, groups]): Fault[] => {
    if (!events.includes(event)) {
      // A later release may have more events, so only a slip of a known one is reported.
      const meant = misspelling(event, events);
      const isUsed = Array.isArray(groups) ? groups.length > 0 : isFields(groups);
      return meant && isUsed
        ? [fault([event], `has no event "${event}", so these hooks never run`, `write ${meant}`)]
        : [];
    }
    if (!Array.isArray(groups))
      return [fault([event], `skips "${event}": it is no list`, `make it a list of ${GROUP}`)];
    return groups.flatMap((group, i): Fault[] => {
      const handlers = fieldAt(group, 'hooks');
      if (!Array.isArray(handlers))
        return [fault([event, i], 'skips this hook: it has no "hooks" list', `write ${GROUP}`)];
      const untyped = handlers.findIndex((handler) => typeof fieldAt(handler, 'type') !== 'string');
      if (untyped < 0) return [];
      return [fault([event, i, 'hooks', untyped], 'skips this hook: it has no "type"', 'add "type": "command"')];
    });
  });
}

function misspelling(event: string, events: readonly string[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
  const guess = closest(event, events);
  const isSlip = guess && Math.abs(guess.length - event.length) <= 1 && guess.slice(0, 4) === event.slice(0, 4);
  return events.find((known) => plain(known) === plain(event)) ?? (isSlip ? guess : undefined);
}

/** For a file that the agent never opens, if it holds anything under one of these keys. */
export function unreadFile(file: SourceFile, keys: readonly string[], message: string, help: string): Fault[] {
  const fields = parseJson(file.decoded.text, JSONC).value;
  const key = keys.find((name) => Object.keys(fields?.[name] ?? {}).length > 0);
  return key === undefined ? [] : [settingFault(file, [key], message, help)];
}
