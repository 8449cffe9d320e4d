export type Fields = Record<string, unknown>;

/** A parser's result: the value, or the first error and where it is. */
export type Parsed<T> = { value: T; error?: undefined } | { value?: undefined; error: string; offset: number };

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isStringList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** The value at a path of keys, if each step is there. */
export function fieldAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((at, key) => (isFields(at) && Object.hasOwn(at, key) ? at[key] : undefined), value);
}

/** A string as a list of one, and a list without its other items. */
export function stringsIn(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => typeof item === 'string');
}
