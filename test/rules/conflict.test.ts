import { expect, test } from 'vitest';
import { placesOf } from '../support/findings.js';

const MERGE = `${'<'.repeat(7)} HEAD\n- Always use pnpm.\n=======\n- Always use npm.\n${'>'.repeat(7)} topic\n`;

test.for([
  ['AGENTS.md', `# Shop\n\n${MERGE}`, 3],
  ['AGENTS.md', `# Shop\n\n${MERGE}`.replaceAll('\n', '\r\n'), 3],
  ['AGENTS.md', `\`\`\`sh\n${MERGE}\`\`\`\n`, 2],
  ['.claude/agents/a.md', MERGE, 1],
])('an unresolved merge in %s is one finding', ([path, text, line]) => {
  expect(placesOf('conflict', { [path]: text })).toEqual([`${path}:${line}`]);
});

test('an example of the markers is none', () => {
  expect(placesOf('conflict', { 'AGENTS.md': `A conflict looks like this:\n\n\`\`\`\n${MERGE}\`\`\`\n` })).toEqual([]);
});
