import { expect, test } from 'vitest';
import { textOfPhase } from '../../../src/features/verify/phases.js';
import { wireOf } from '../../../src/features/verify/wires.js';

test('a prompt that only changed its order is not taken for what a read added', () => {
  const addedBy = (...texts: string[]) => {
    const turns = [['One.\nTwo.'], texts].map((parts) => ({
      parts: parts.map((text) => ({ role: 'system', text })),
    }));
    return textOfPhase('onTouch', ['start', 'onTouch'], { wire: wireOf('opencode'), turns: turns as never });
  };
  expect(addedBy('Two.\nOne.', 'Three.')).toBe('Three.');
  expect(addedBy('Two.\nOne.', 'One.\nTwo.')).toBe('One.\nTwo.');
});
