import { stemOf } from './lookup.js';
import { namesOf } from './spelling.js';

const MARKED = /[<>$%…]|\{[^,]*\}|\{[^}]*$|\[.*\]|\.\.\.|^:|XX|NN|YYYY|^[A-Z]$|^[xyz]$|[-_][XN](?![a-z\d])|X\.Y/;
const STAND_IN_WORD = /^(?:foo|bar|baz|qux|xxx+|xyz|abc|my|your|some|something|whatever|specific|particular|yyy)$/;
// Names that say only what kind of thing goes there: "ComponentName", "new-feature", "test_file".
const GENERIC_WORD =
  /^(?:name|new|example|feature|module|component|file|filename|dir|directory|folder|path|package|service|test|tests|spec|script|thing|class|resource|entity|page|skill|plugin|app|project|rule|command|provider|model|task|tool)$/;
const TELLING_WORD = /^(?:name|new|example|feature|file|filename|thing|path|module|script|project)$/;

/** Whether a file or folder name stands for any name. */
function isPlaceholder(name: string): boolean {
  const stem = stemOf(name);
  if (MARKED.test(name) || MARKED.test(stem)) return true;
  const words = stem.split(/[-_. ]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase().replace(/\d+$/, ''));
  if (words.some((word) => STAND_IN_WORD.test(word)) && !/^(?:\w+[-_]?)bar$/i.test(stem)) return true;
  if (/^my(?:app|command|project|module|package|service|feature|file|test)/.test(stem)) return true;
  if (words.length > 1 && (words[0] === 'new' || words.at(-1) === 'name' || words.at(-1) === 'here')) return true;
  return words.every((word) => GENERIC_WORD.test(word)) && words.some((word) => TELLING_WORD.test(word));
}

/** What a path says for certain: all of it, or the folder before its first placeholder, or "". */
export function certainPartOf(path: string): string {
  if (namesOf(path).join('/').includes('path/to')) return '';
  const names = path.split('/');
  const first = names.findIndex((name) => name !== '..' && isPlaceholder(name));
  return first < 0 ? path : names.slice(0, first).concat('').join('/');
}
