import { expect, test } from 'vitest';
import { reportsOn } from './support.js';

test.each([
  ['- Follow best practices.', 1],
  ['- **Always** write clean, maintainable code', 1],
  ['Use tabs. Write good code and follow industry best practices. Be careful!', 1],
  ['- Follow best practices: validate input at the boundary.', 0],
  ['Handle errors properly. That means wrapping them in AppError.', 0],
  ['- Be careful with the cache.\n- Follow the Rails best practices in the wiki.', 0],
  ['Avoid rules like these:\n\n- Follow best practices.', 0],
  ['- Follow React best practices.\n- Write good tests.\n- Add comments where appropriate.', 3],
  ['Use pnpm. Follow best practices. Run the tests.', 1],
  ['Use pnpm. Be careful. That means no force pushes.', 0],
  ['- Follow these best practices.\n- Use meaningful names: no single letters.', 0],
  ['## Follow best practices', 0],
])('vague in %j', (text, count) => {
  expect(reportsOn('vague', text)).toHaveLength(count);
});
