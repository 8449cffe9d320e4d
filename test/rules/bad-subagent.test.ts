import { expect, test } from 'vitest';
import { replaceSpans } from '../../src/text/lines.js';
import { placesOf, reportsOf } from '../support/findings.js';

const agent = (more = '', description = 'Reviews changes.') =>
  `---\nname: review\ndescription: ${description}\n${more}---\nReview.\n`;

test.for([
  ['claude', '.claude/agents/a.md', '---\nmodel: opus\n---\nReview.\n', 'has no name'],
  ['claude', '.claude/agents/team/a.md', agent('hooks: []\n'), 'hooks is not a mapping'],
  ['claude', '.claude/agents/a.md', `# Review\n\n${agent()}`, 'does not start on line 1'],
  ['copilot', '.github/agents/a.agent.md', agent('tools:\n  write: false\n'), 'tools is not'],
  ['gemini', '.gemini/agents/a.md', agent('tools: [Read]\n'), 'no tool "Read"'],
  ['gemini', '.gemini/agents/a.md', agent('color: blue\n'), 'unknown key color'],
  ['opencode', '.opencode/agent/a.md', agent('color: teal\n'), 'opencode does not start'],
  ['codex', '.codex/agents/a.toml', 'name = "a"\ndescription = "b"\n', 'no developer_instructions'],
])('%s refuses %s', ([id, path, text, cause]) => {
  const expected = { file: path, severity: 'error', message: expect.stringContaining(cause) };
  expect(reportsOf('bad-subagent', { [path]: text }, [id])).toMatchObject([expected]);
});

test('what one agent forgives is a warning for another that reads the same folder, and has a fix', () => {
  const text = agent('', 'Owns the network: routers, DNS');
  const tree = { '.claude/agents/a.md': text };
  expect(placesOf('bad-subagent', tree, ['claude'])).toEqual([]);
  const [report] = reportsOf('bad-subagent', tree, ['claude', 'copilot']);
  expect(report).toMatchObject({ severity: 'warning', line: 3, agents: ['copilot'] });
  const fixed = replaceSpans(text, report.fixes[0].edits);
  expect(fixed).toBe(agent('', '"Owns the network: routers, DNS"'));
  expect(placesOf('bad-subagent', { ...tree, '.github/agents/a.agent.md': fixed }, ['copilot'])).toEqual([]);
});

test('pages beside the subagents are left alone', () => {
  const pages = ['README.md', 'shared/steps.md', 'checklist.md', 'lost.md'].map((name) => [
    `.claude/agents/${name}`,
    'Text.\n',
  ]);
  const tree = { ...Object.fromEntries(pages), '.claude/agents/a.md': `${agent()}Follow checklist.md.\n` };
  expect(placesOf('bad-subagent', tree)).toEqual(['.claude/agents/lost.md:1']);
});

test('front matter that a page shows as an example is not its own', () => {
  const shown = `\`\`\`yaml\n${agent()}\`\`\`\n`;
  const tree = { '.claude/agents/README.md': `# Format\n\n${shown}`, '.claude/agents/wrapped.md': shown };
  expect(placesOf('bad-subagent', tree, ['claude', 'copilot'])).toEqual(['.claude/agents/wrapped.md:2']);
});

test('the text of subagents and commands gets the other rules', () => {
  const text = `${agent()}Start with \`/Users/tamsin/work/shop/run.sh\`.\n`;
  const tree = { '.claude/agents/a.md': text, '.opencode/commands/b.md': text };
  expect(placesOf('private-path', tree)).toEqual(['.claude/agents/a.md:6', '.opencode/commands/b.md:6']);
});
