// A lock that goes stale only with time would keep the user waiting after every kill, so this one names its process.
import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { isRunning } from '../../workspace/is-running.js';
import { childOf } from '../../workspace/paths.js';
import { statsOf } from './entry.js';

/** No write takes this long, so an older claim is from another machine's dead process, or its id is in use again. */
const STALE_AFTER_MS = 120_000;
const CLAIM = /^lock-([0-9a-f]+)-([1-9]\d*)-/;

/**
 * Returns the way to let go, or nothing when another writer is at work. Each writer puts down its own claim and
 * then looks for others, so two can both step back, but never both go on.
 */
export function tryLock(folder: string): (() => void) | undefined {
  const host = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
  const own = `lock-${host}-${process.pid}-${randomBytes(4).toString('hex')}`;
  const drop = (name: string): void => rmSync(childOf(folder, name), { force: true });
  writeFileSync(childOf(folder, own), '', { flag: 'wx' });
  const others = readdirSync(folder).filter((name) => name !== own && CLAIM.test(name));
  const stale = others.filter((name) => isStale(folder, name, host));
  for (const name of stale) drop(name);
  if (stale.length === others.length) return () => drop(own);
  drop(own);
  return undefined;
}

function isStale(folder: string, claim: string, ownHost: string): boolean {
  const [, host, pid] = CLAIM.exec(claim) ?? [];
  const age = Date.now() - (statsOf(childOf(folder, claim))?.mtimeMs ?? 0);
  return Math.abs(age) > STALE_AFTER_MS || (host === ownHost && !isRunning(Number(pid)));
}
