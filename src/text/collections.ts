import { computeAndStore, isTracking, type Store, useStored } from './tracking.js';

/**
 * The value under `key`, made and stored on first use. In a session it is made again after a file that it read has
 * changed. With `isSame`, that happens at once, and what was computed from it is kept if the two values are the same.
 */
export function remembered<K, V>(store: Store<K, V>, key: K, make: (key: K) => V, isSame?: (a: V, b: V) => boolean): V {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) {
    if (isTracking()) useStored(store, key);
    return known as V;
  }
  if (isTracking()) return computeAndStore(store, key, make, isSame);
  const made = make(key);
  store.set(key, made);
  return made;
}

/** Computes once for each object, as `remembered` does, and lets go of the result with the object. */
export function oncePer<K extends object, V>(compute: (key: K) => V, isSame?: (a: V, b: V) => boolean): (key: K) => V {
  const store = new WeakMap<K, V>();
  return (key) => remembered(store, key, compute, isSame);
}

/** Computes once for each object and second argument. */
export function oncePerPair<K extends object, L, V>(
  compute: (first: K, second: L) => V,
  isSame?: (a: V, b: V) => boolean,
): typeof compute {
  const askerOf = oncePer((first: K) => {
    const store = new Map<L, V>();
    const make = (second: L): V => compute(first, second);
    return (second: L): V => remembered(store, second, make, isSame);
  });
  return (first, second) => askerOf(first)(second);
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
