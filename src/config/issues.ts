import * as z from 'zod';
import { fieldAt, isFields } from '../document/data.js';
import { closest } from '../text/words.js';

type Keys = (string | number)[];

const NOUNS: Record<string, string> = { agents: 'agent', budgets: 'agent', rules: 'rule' };
const TYPES: Record<string, string> = {
  array: 'a list, as in ["a", "b"]',
  object: 'an object',
  record: 'an object',
  string: 'text in quotes',
  number: 'a number, without quotes or units',
  int: 'a whole number',
  boolean: 'true or false',
};

/** The first thing wrong with a document, in one line with its fix, and the keys that lead to it. */
export function explainIssue({ issues: [issue] }: z.ZodError, schema: z.ZodType): { keys: Keys; cause: string } {
  const keys = (issue?.path ?? []).filter((key) => typeof key !== 'symbol');
  const place = `"${keys.filter((key) => typeof key === 'string').join('.')}"`;
  const unknownKey = (parents: Keys, key: string): { keys: Keys; cause: string } => {
    const noun = NOUNS[parents.join('.')] ?? 'key';
    const within = parents.length > 0 ? ` in "${parents.join('.')}"` : '';
    const help = helpFor(noun, key, keysAllowed(schema, parents));
    return { keys: [...parents, key], cause: `unknown ${noun} "${key}"${within}; ${help}` };
  };
  switch (issue?.code) {
    case 'unrecognized_keys':
      return unknownKey(keys, issue.keys[0] ?? '');
    case 'invalid_key':
      return unknownKey(keys.slice(0, -1), String(keys.at(-1)));
    case 'invalid_value': {
      const choices = issue.values.map(String);
      if (choices.length === 1)
        return {
          keys,
          cause: `${place} must be ${JSON.stringify(issue.values[0])}, not ${JSON.stringify(issue.input) ?? 'missing'}`,
        };
      const noun = keys[0] === 'rules' ? 'level' : (NOUNS[String(keys[0])] ?? 'value');
      const help = helpFor(noun, typeof issue.input === 'string' ? issue.input : '', choices);
      return { keys, cause: `unknown ${noun} ${JSON.stringify(issue.input)} in ${place}; ${help}` };
    }
    case 'invalid_type': {
      const subject = typeof keys.at(-1) === 'number' ? `each item of ${place}` : place;
      return { keys, cause: `${subject} must be ${TYPES[issue.expected] ?? issue.expected}` };
    }
    case 'too_small':
      if (issue.origin !== 'number') break;
      return { keys, cause: `${place} must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}` };
  }
  return { keys, cause: `${place}: ${issue?.message}` };
}

function helpFor(noun: string, word: string, choices: readonly string[]): string {
  const lower = word.toLowerCase();
  const overlaps = (choice: string): boolean =>
    lower.length > 2 && (choice.startsWith(lower) || lower.includes(choice));
  const guess = closest(word, choices) ?? choices.find(overlaps);
  if (guess) return `did you mean "${guess}"?`;
  return noun === 'rule' ? 'run "agentbrief explain" for the list' : `choose from ${choices.join(', ')}`;
}

function keysAllowed(schema: z.ZodType, parents: Keys): string[] {
  const steps = parents.flatMap((key) => (typeof key === 'number' ? ['items'] : ['properties', key]));
  const node = fieldAt(z.toJSONSchema(schema, { io: 'input' }), ...steps);
  const [properties, names] = [fieldAt(node, 'properties'), fieldAt(node, 'propertyNames', 'enum')];
  if (Array.isArray(names)) return names;
  return isFields(properties) ? Object.keys(properties).filter((key) => key !== '$schema') : [];
}
