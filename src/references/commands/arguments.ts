export interface Arguments {
  /** The words that are neither flags nor their values, up to "--". */
  operands: string[];
  /** Whether one of these flags was given. */
  has(...flags: string[]): boolean;
  /** The values given to these flags, as "--flag value" or "--flag=value". */
  valuesOf(...flags: string[]): string[];
}

/** `maxOperands` is for tools that hand all that follows a script's name to that script. */
export function readArguments(
  args: readonly string[],
  valueFlags: ReadonlySet<string>,
  maxOperands: number = Number.POSITIVE_INFINITY,
): Arguments {
  const operands: string[] = [];
  const given: [flag: string, value: string | undefined][] = [];
  for (let i = 0; i < args.length && operands.length < maxOperands; i++) {
    const word = args[i] ?? '';
    const equals = word.indexOf('=');
    if (word === '--') break;
    if (!word.startsWith('-')) operands.push(word);
    else if (equals > 0) given.push([word.slice(0, equals), word.slice(equals + 1)]);
    else if (valueFlags.has(word)) given.push([word, args[++i]]);
    else if (valueFlags.has(word.slice(0, 2))) given.push([word.slice(0, 2), word.slice(2)]);
    else given.push([word, undefined]);
  }
  return {
    operands,
    has: (...flags) => given.some(([flag]) => flags.includes(flag)),
    valuesOf: (...flags) => given.flatMap(([flag, value]) => (flags.includes(flag) && value ? [value] : [])),
  };
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
