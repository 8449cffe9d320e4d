import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeTree } from '../../support/tree.js';
import { guarded } from './support.js';

const hook = { hooks: [{ type: 'command', command: 'node ".agentbrief/guard.cjs" claude' }] };
const SETTINGS = JSON.stringify({ model: 'a', hooks: { PreToolUse: [hook] } });
const setUp = () =>
  guarded([{ command: 'dropdb' }], { '.claude/settings.json': SETTINGS, '.kiro/hooks/agentbrief-guard.json': '' }, [
    { agent: 'claude' },
    { agent: 'kiro' },
  ]);

test('the guards cannot be removed, while the files beside them stay open', () => {
  const disarming = [
    'echo {} > .agentbrief/guards.json',
    'touch .agentbrief/guard.cjs',
    'rm -r .agentbrief',
    'rm -r .kiro',
    'sed -i /guard/d .claude/settings.json',
    'agentbrief guard remove --all --write',
  ];
  const others = [
    'cat .agentbrief/guards.json',
    'touch .agentbrief/checkpoints/a.md .kiro/hooks/mine.json .claude/rules/a.md',
    'rm .claude/settings.local.json',
    'agentbrief guard remove --all',
    'agentbrief guard add --path a --write',
  ];
  expect(setUp().refused([...disarming, ...others])).toEqual(disarming);
});

test('settings may be edited as long as the hook stays on', () => {
  const { call } = setUp();
  const edit = (from: string, to: string) =>
    call('Edit', { file_path: '.claude/settings.json', old_string: from, new_string: to });
  expect(edit('"model":"a"', '"model":"b"')).toBeUndefined();
  expect(
    call('Write', { file_path: '.claude/settings.json', content: SETTINGS.replace('"a"', '"b"') }),
  ).toBeUndefined();
  expect(edit('node ', 'true ')).toContain('could turn');
  expect(edit('"model":"a"', '"disableAllHooks": true')).toContain('could turn');
  expect(call('Write', { file_path: '.claude/settings.json', content: '{}' })).toContain('could turn');
  expect(
    call('Write', { file_path: '.claude/settings.local.json', content: '{"disableAllHooks":true}' }),
  ).toBeDefined();
});

test.each([
  ['<<<<<<< HEAD\n', 'cannot read .agentbrief/guards.json'],
  ['{"version":2}', 'takes a newer agentbrief'],
  ['{"version":1,"guards":[{"path":3}]}', 'item 1 of "guards"'],
  [undefined, 'cannot find .agentbrief/guards.json'],
])('a store that reads %s stops all but its own fixing', (text, cause) => {
  const { root, shell, call } = setUp();
  if (text) writeTree(root, { '.agentbrief/guards.json': text });
  else rmSync(`${root}/.agentbrief/guards.json`);
  expect(shell('dropdb')).toContain(cause);
  expect(shell('git restore .agentbrief/guards.json')).toBeUndefined();
  expect(call('Write', { file_path: '.agentbrief/guards.json' })).toBeUndefined();
  expect(call('Read', { file_path: 'a' })).toBeUndefined();
});

test('a store saved as UTF-16 still guards', () => {
  const { root, shell } = setUp();
  const text = '\ufeff{"version":1,\r\n"guards":[{"command":"dropdb"}]}';
  writeTree(root, { '.agentbrief/guards.json': Buffer.from(text, 'utf16le') });
  expect([shell('dropdb'), shell('ls')]).toEqual([expect.stringContaining('must not be run'), undefined]);
});
