import type { BridgeStrategy } from '../../agents/descriptor.js';
import { AgentbriefError } from '../../text/errors.js';
import { closest } from '../../text/words.js';

export type Strategy = BridgeStrategy;

const STRATEGIES: Strategy[] = ['none', 'symlink', 'import', 'settings'];

const SPELLINGS: [Strategy | undefined, RegExp][] = [
  [undefined, /^(?:auto|automatic|best|default)$/],
  ['none', /^(?:none|no|native|off)$/],
  ['symlink', /^(?:sym|symbolic|soft)?links?$/],
  ['import', /^(?:imports?|includes?|stubs?|importstubs?)$/],
  ['settings', /^(?:settings?|config|configuration)$/],
];

/** A strategy as a user may spell it; nothing for "auto". */
export function toStrategy(name: string): Strategy | undefined {
  const spelling = SPELLINGS.find(([, pattern]) => pattern.test(name.toLowerCase().replace(/[-_ ]/g, '')));
  if (spelling) return spelling[0];
  const guess = closest(name, STRATEGIES);
  const help = guess ? `did you mean ${guess}?` : `choose from ${STRATEGIES.join(', ')}`;
  throw new AgentbriefError(`unknown strategy "${name}"; ${help}`);
}
