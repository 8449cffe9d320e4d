// For a call that cannot be followed: whether its bare text names something guarded.

import { wordsOfCommand } from './command-pattern.js';
import { guardMatcher } from './path-pattern.js';
import { programOf } from './shell/arguments.js';
import { type Guard, isPathGuard } from './store.js';

/** Of a path's endings only so many are tried. */
const MAX_STEPS = 20;

export function guardNamedIn(text: string, guards: readonly Guard[]): Guard | undefined {
  // The text may be JSON, with its escapes.
  const plain = text
    .replace(/\\\\|\\\//g, '/')
    .replace(/\\[nrt]/g, ' ')
    .replaceAll('\\', '/');
  const words = new Set(plain.split(/[\s"'`;|&<>(){},=$]+/));
  const endings = [...words].flatMap((word) => {
    const steps = word.split('/').slice(-MAX_STEPS);
    return steps.map((_, index) => steps.slice(index).join('/'));
  });
  return guards.find((guard) => {
    if (isPathGuard(guard)) return endings.filter(Boolean).some(guardMatcher(guard.path));
    const [program, ...args] = wordsOfCommand(guard.command);
    const isNamed = (arg: string): boolean =>
      arg.includes('*') ? plain.includes(arg.split('*')[0] ?? '') : plain.includes(arg);
    return [...words].some((word) => programOf(word) === programOf(program)) && args.every(isNamed);
  });
}
