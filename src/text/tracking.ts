// Records which files each cached value was computed from, so that a session can drop just the values that an edit
// touches. It is off until the first `Keeper` is made, so a command that runs once pays nothing for it.

export interface Store<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
  delete(key: K): unknown;
}

/** An input, or a value computed from inputs. */
class Cell {
  readonly sources: Cell[] = [];
  readonly readers = new Set<Cell>();
  /** Takes the value out of its cache. */
  forget: (() => void) | undefined;
  /** Computes the value again, and tells whether its readers can keep theirs. */
  isUnchanged: (() => boolean) | undefined;
}

let isOn = false;
let current: Cell | undefined;
const cellsByStore = new WeakMap<object, Map<unknown, Cell>>();
/** Cells that may have no reader left. */
const orphans = new Set<Cell>();

export function isTracking(): boolean {
  return isOn;
}

/** Something that can change, such as the text of one file. */
export class Input {
  readonly #cell = new Cell();

  /** Makes the value that is being computed depend on this. */
  use(): void {
    use(this.#cell);
  }

  /** Drops every cached value that depends on one of these. */
  static change(inputs: Iterable<Input>): void {
    const doubtful = new Set<Cell>();
    for (const input of inputs) dropReaders(input.#cell, doubtful);
    for (const cell of doubtful) {
      doubtful.delete(cell);
      if (isStillRight(cell)) continue;
      drop(cell);
      dropReaders(cell, doubtful);
    }
  }
}

/** Keeps alive the cached values that its last run used, and frees all others. */
export class Keeper {
  readonly #cell = new Cell();

  constructor() {
    isOn = true;
  }

  run<V>(compute: () => V): V {
    try {
      return runAs(this.#cell, compute);
    } finally {
      for (const cell of orphans) {
        orphans.delete(cell);
        if (cell.readers.size === 0) drop(cell);
      }
    }
  }
}

/** Reads without making the value that is being computed depend on it. Only for what cannot change that value. */
export function untracked<V>(compute: () => V): V {
  const outer = current;
  current = undefined;
  try {
    return compute();
  } finally {
    current = outer;
  }
}

export function useStored(store: object, key: unknown): void {
  const cell = cellsByStore.get(store)?.get(key);
  if (cell) use(cell);
}

export function computeAndStore<K, V>(
  store: Store<K, V>,
  key: K,
  make: (key: K) => V,
  isSame: ((a: V, b: V) => boolean) | undefined,
): V {
  const cell = new Cell();
  try {
    const value = runAs(cell, () => make(key));
    store.set(key, value);
    if (cell.sources.length === 0) return value;
    const cells = cellsByStore.get(store) ?? new Map<unknown, Cell>();
    cellsByStore.set(store, cells.set(key, cell));
    cell.forget = (): void => void (cells.delete(key) && store.delete(key));
    cell.isUnchanged = isSame && ((): boolean => isSame(value, make(key)));
    return value;
  } finally {
    // Also after an error: whoever catches it depends on what led to it.
    if (cell.sources.length > 0) use(cell);
  }
}

function use(cell: Cell): void {
  if (!current) orphans.add(cell);
  else if (!cell.readers.has(current)) {
    cell.readers.add(current);
    current.sources.push(cell);
  }
}

function runAs<V>(cell: Cell, compute: () => V): V {
  const outer = current;
  detach(cell);
  current = cell;
  try {
    return compute();
  } finally {
    current = outer;
  }
}

function isStillRight(cell: Cell): boolean {
  try {
    return cell.isUnchanged !== undefined && runAs(cell, cell.isUnchanged);
  } catch {
    // The error comes again when somebody asks for the value.
    return false;
  }
}

function dropReaders(changed: Cell, doubtful: Set<Cell>): void {
  const dropped = [changed];
  for (const cell of dropped) {
    for (const reader of cell.readers) {
      if (reader.isUnchanged) doubtful.add(reader);
      else {
        drop(reader);
        dropped.push(reader);
      }
    }
  }
}

function drop(cell: Cell): void {
  cell.forget?.();
  cell.forget = undefined;
  cell.isUnchanged = undefined;
  detach(cell);
}

function detach(cell: Cell): void {
  for (const source of cell.sources) {
    source.readers.delete(cell);
    if (source.readers.size === 0) orphans.add(source);
  }
  cell.sources.length = 0;
}
