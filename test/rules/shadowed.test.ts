import { expect, test } from 'vitest';
import { reportsOf } from '../support/findings.js';
import { OTHER, RULE, testPlaces } from './support.js';

testPlaces('shadowed', [
  [
    'one finding for all that a CLAUDE.md turns off',
    'claude',
    { 'CLAUDE.md': OTHER, 'AGENTS.md': RULE, 'a/AGENTS.md': RULE },
    ['AGENTS.md:1'],
  ],
  [
    'nested files behind a root stub',
    'claude',
    { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER },
    ['a/AGENTS.md:1'],
  ],
  ['the input of a test', 'claude', { 'CLAUDE.md': OTHER, 'tests/stubs/rules/AGENTS.md': RULE }, []],
  [
    'but not rules for tests',
    'claude',
    { 'CLAUDE.md': OTHER, 'tests/unit/AGENTS.md': RULE },
    ['tests/unit/AGENTS.md:1'],
  ],
  ['a copy loses nothing', 'claude', { 'CLAUDE.md': `${RULE}\n${OTHER}`, 'AGENTS.md': RULE }, []],
  ['a fallback is meant to lose', 'opencode', { 'CLAUDE.md': OTHER, 'AGENTS.md': RULE }, []],
  ['but not to an empty file', 'opencode', { 'CLAUDE.md': OTHER, 'AGENTS.md': '' }, ['CLAUDE.md:1']],
  ['a link saved as text is a broken link', 'claude', { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': RULE }, []],
]);

test.for([
  ['In hosted mode, read `a/AGENTS.md`.', undefined, 'hint'],
  ['In hosted mode, read `b/AGENTS.md`.', undefined, 'warning'],
  ['In hosted mode, read `a/AGENTS.md`.', ['claude'], 'error'],
])('a nested file under %j, for the team %j, is a %s', ([text, team, severity]) => {
  const tree = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': text, 'a/AGENTS.md': OTHER, 'a/b/AGENTS.md': RULE };
  expect(reportsOf('shadowed', tree, team)).toMatchObject([{ file: 'a/AGENTS.md', severity }]);
});
