import { randomInt } from 'node:crypto';

const COLOURS = 'amber azure bronze coral crimson golden indigo ivory jade lilac olive ruby scarlet silver teal violet';
const ANIMALS = 'badger bison crane falcon ferret gecko heron ibex koala lemur lynx marten otter panda raven walrus';

// People and models retype a passphrase with other dashes, spaces or letter case.
const PASSPHRASE = new RegExp(
  `(${COLOURS.replaceAll(' ', '|')})[^a-z\\d]{0,3}(${ANIMALS.replaceAll(' ', '|')})[^a-z\\d]{0,3}(\\d{5})`,
  'gi',
);

/** One that cannot be guessed from the others, such as "amber-otter-48213". */
export function newPassphrase(taken: ReadonlySet<string>): string {
  const pick = (words: string): string | undefined => words.split(' ')[randomInt(words.split(' ').length)];
  const passphrase = `${pick(COLOURS)}-${pick(ANIMALS)}-${randomInt(10_000, 100_000)}`;
  return taken.has(passphrase) ? newPassphrase(taken) : passphrase;
}

export function passphrasesIn(text: string): Set<string> {
  return new Set([...text.matchAll(PASSPHRASE)].map((match) => match.slice(1).join('-').toLowerCase()));
}
