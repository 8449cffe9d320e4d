// The one kind of branch that is decided and not followed both ways: `[ -f .env ] || cp .env.example .env`.
import type { SyntaxNode } from 'unbash';
import { pathFrom, realPathOf } from '../disk.js';
import { fieldsOf, type Scope } from './words.js';

/** True or false for a test of a file that is there; undefined for any other command. */
export function outcomeOf(node: SyntaxNode, scope: Scope): boolean | undefined {
  switch (node.type) {
    case 'Statement':
      return outcomeOf(node.command, scope);
    case 'CompoundList':
    case 'Pipeline': {
      const [only, other] = node.commands;
      const negations = node.type === 'Pipeline' ? node.prefixes.filter(({ type }) => type === 'Negation').length : 0;
      return only && !other ? negated(outcomeOf(only, scope), negations) : undefined;
    }
    case 'TestCommand':
      return outcomeOf(node.expression, scope);
    case 'TestNot':
      return negated(outcomeOf(node.operand, scope), node.negations.length);
    case 'TestUnary':
      return testOfFile([node.operator, ...fieldsOf(node.operand, scope)], scope);
    case 'Command': {
      if (!/^(?:test|\[)$/.test(node.name?.text ?? '')) return undefined;
      const words = node.args.flatMap((word) =>
        word.type === 'Word' && word.text !== ']' ? fieldsOf(word, scope) : [],
      );
      return words[0] === '!' ? negated(testOfFile(words.slice(1), scope), 1) : testOfFile(words, scope);
    }
    default:
      return undefined;
  }
}

// One that is missing may have been made by then.
function testOfFile([operator = '', name, more]: readonly string[], { disk, cwd }: Scope): true | undefined {
  if (!/^-[efd]$/.test(operator) || !name || more !== undefined) return undefined;
  const path = realPathOf(disk, pathFrom(cwd, name));
  return (operator !== '-d' && disk.isFile(path)) || (operator !== '-f' && disk.isFolder(path)) || undefined;
}

function negated(outcome: boolean | undefined, times: number): boolean | undefined {
  return outcome === undefined || times % 2 === 0 ? outcome : !outcome;
}
