// The config, baseline, notes, checkpoints and undo records have their samples beside their own tests.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readStore } from '../src/runtime/hook/store.js';
import { openRepository } from '../src/workspace/open.js';
import { runCli } from './support/cli.js';
import { repository } from './support/tree.js';

const sample = (name: string) => readFileSync(new URL(`samples/${name}`, import.meta.url));

test('guards saved in format 1 open whole', () => {
  const root = repository({ '.agentbrief/guards.json': sample('guards-v1.json') });
  expect(readStore(openRepository(root)).guards).toEqual([
    { path: 'db/**', existingOnly: true, ci: true },
    { command: 'terraform apply', reason: 'CI deploys' },
  ]);
});

test('a split plan saved in format 1 applies', () => {
  const root = repository({
    'AGENTS.md': '# Shop\n\nBe brief.\n\n## Web (`web/`)\n\nUse hooks.\n',
    'web/package.json': '{}',
    'plan.json': sample('split-plan-v1.json'),
  });
  expect(runCli(root, ['split', '--plan', 'plan.json', '--write']).status).toBe(0);
  expect(readFileSync(`${root}/web/AGENTS.md`, 'utf8')).toBe('## Web (`web/`)\n\nUse hooks.\n');
});
