import { describe, expect, test } from 'vitest';
import { Document } from '../../src/document/document.js';
import { proceduresOf } from '../../src/references/prose/procedures.js';
import { placesOf } from '../support/findings.js';

describe('procedure', () => {
  const STEPS = ['Update the log.', '**Bump** it.', '`git tag v1`', 'Push the tag.', 'Announce it.'];
  const list = (steps = STEPS, from = 1) => steps.map((step, i) => `${i + from}. ${step}\n`).join('');

  test.each([
    ['Releasing', `## Releasing\n\n${list()}`],
    ['Release checklist', `## Release checklist\n\n${STEPS.map((step) => `- [ ] ${step}\n`).join('')}`],
    ['Deploying', `## Deploying\n\n${STEPS.map((step, i) => `Step ${i + 1}: ${step}\n`).join('')}`],
    ['Publishing', '## Publishing\n\n- First, bump.\n- Then tag.\n- Next, push.\n- Wait.\n- Finally, publish.\n'],
    ['To rotate the keys', `To rotate the keys:\n\n${list()}`],
    ['Deploy', `## Deploy\n\n${list(STEPS.slice(0, 2))}\n\`\`\`\nmake\n\`\`\`\n\n${list(STEPS.slice(2), 3)}`],
    [
      'Adding a provider',
      `## Adding a provider\n${STEPS.map((step, i) => `\n### Step ${i + 1}\n\n${step}\n`).join('')}`,
    ],
  ])('finds %s from its title to its last step', (title, text) => {
    const document = new Document(`Be brief.\n\n${text}\n## Style\n\nUse tabs.\n`);
    const found = proceduresOf(document).map((one) => [
      one.title,
      one.steps,
      document.text.slice(one.start, one.end).trim(),
    ]);
    expect(found).toEqual([[title, 5, text.trim()]]);
  });

  test('four steps are enough', () => {
    expect(proceduresOf(new Document(`## Releasing\n\n${list(STEPS.slice(1))}`))).toMatchObject([{ steps: 4 }]);
  });

  test.each([
    `## Releasing\n\n${list(STEPS.slice(2))}`,
    `## Before every release\n\n${list()}`,
    `## Style\n\n${list()}`,
    `## Releasing\n\n${STEPS.map((step) => `- ${step}\n`).join('')}`,
    `## Deployments\n\n${list(['Staging', 'Canary', 'Europe', 'Asia', 'America'])}`,
  ])('leaves %j alone', (text) => {
    expect(proceduresOf(new Document(text))).toEqual([]);
  });

  test('is a hint only where every session pays for it', () => {
    const text = `## Releasing\n\n${list()}`;
    const tree = { 'AGENTS.md': text, 'web/AGENTS.md': text, '.agents/skills/release/SKILL.md': text };
    expect(placesOf('procedure', tree)).toEqual(['AGENTS.md:1']);
  });
});
