// A lock that goes stale only with time would keep the user waiting after every kill, so this one names its process.
import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { isRunning } from '../../workspace/is-running.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import { attempt } from './durable.js';
import { statsOf } from './entry.js';

/** No write takes this long, so an older claim is from another machine's dead process, or its id is in use again. */
const STALE_AFTER_MS = 120_000;
const CLAIM = /^lock-([0-9a-f]+)-([1-9]\d*)-/;

/**
 * Returns the way to let go, or nothing when another writer is at work. Each writer puts down its own claim and
 * then looks for others, so two can both step back, but never both go on.
 */
export function tryLock(folder: string, allFolders: readonly string[]): (() => void) | undefined {
  const host = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
  const own = childOf(folder, `lock-${host}-${process.pid}-${randomBytes(4).toString('hex')}`);
  const drop = (claim: string): void => rmSync(claim, { force: true });
  writeFileSync(own, '', { flag: 'wx' });
  // A writer in a sandbox puts its claim in another folder than a writer outside it.
  const others = allFolders.flatMap(claimsIn).filter((claim) => claim !== own);
  const stale = others.filter((claim) => isStale(claim, host));
  for (const claim of stale) attempt(() => drop(claim));
  if (stale.length === others.length) return () => drop(own);
  drop(own);
  return undefined;
}

function claimsIn(folder: string): string[] {
  let names: string[] = [];
  attempt(() => {
    if (statsOf(folder)?.isDirectory()) names = readdirSync(folder);
  });
  return names.filter((name) => CLAIM.test(name)).map((name) => childOf(folder, name));
}

function isStale(claim: string, ownHost: string): boolean {
  const [, host, pid] = CLAIM.exec(nameOf(claim)) ?? [];
  const age = Date.now() - (statsOf(claim)?.mtimeMs ?? 0);
  return Math.abs(age) > STALE_AFTER_MS || (host === ownHost && !isRunning(Number(pid)));
}
