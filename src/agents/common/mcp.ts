import type { Fields } from '../../document/data.js';

/** The shape of a server's entry that most agents share. */
export function commandEntry(command: string, args: string[]): Fields {
  return { command, args };
}
