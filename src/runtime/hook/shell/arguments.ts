export interface Arguments {
  operands: string[];
  /** Takes names with their dashes. */
  has(...names: string[]): boolean;
  get(...names: string[]): string | undefined;
  /** Each value of an option that may be repeated. */
  all(...names: string[]): string[];
}

/**
 * Reads a program's arguments as getopt does. `valued` lists the options that take a value, with spaces between.
 * With `untilOperand`, all from the first operand on are operands, as for a program that starts another.
 */
export function readArguments(words: readonly string[], valued = '', untilOperand = false): Arguments {
  const takesValue = new Set(valued.split(' '));
  const options: [name: string, value: string][] = [];
  const operands: string[] = [];
  let next = 0;
  const readShortOptions = (word: string): void => {
    for (let at = 1; at < word.length; at++) {
      const name = `-${word[at]}`;
      options.push([name, takesValue.has(name) ? word.slice(at + 1) || (words[next++] ?? '') : '']);
      if (takesValue.has(name)) return;
    }
  };
  while (next < words.length && !(untilOperand && operands.length > 0)) {
    const word = words[next++] ?? '';
    const [name = '', ...value] = word.split('=');
    if (word === '--') break;
    if (word.length < 2 || !word.startsWith('-')) operands.push(word);
    else if (!word.startsWith('--')) readShortOptions(word);
    else options.push([name, value.length === 0 && takesValue.has(name) ? (words[next++] ?? '') : value.join('=')]);
  }
  const all = (...names: string[]): string[] =>
    options.flatMap(([name, value]) => (names.includes(name) ? [value] : []));
  return {
    operands: operands.concat(words.slice(next)),
    has: (...names) => all(...names).length > 0,
    get: (...names) => all(...names).at(-1),
    all,
  };
}

/** The name by which a program is known, however it is spelt: C:/bin/Python3.exe is "python". */
export function programOf(word = ''): string {
  return word
    .slice(word.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$|(?<=.)@[^@]*$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1');
}
