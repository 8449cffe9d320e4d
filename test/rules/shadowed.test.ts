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
  ['a copy loses nothing', 'claude', { 'CLAUDE.md': `${RULE}\n${OTHER}`, 'AGENTS.md': RULE }, []],
  ['a fallback is meant to lose', 'opencode', { 'CLAUDE.md': OTHER, 'AGENTS.md': RULE }, []],
  ['but not to an empty file', 'opencode', { 'CLAUDE.md': OTHER, 'AGENTS.md': '' }, ['CLAUDE.md:1']],
  ['a link saved as text is a broken link', 'claude', { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': RULE }, []],
]);
