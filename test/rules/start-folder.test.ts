import { OTHER, RULE, testPlaces } from './support.js';

testPlaces('start-folder', [
  [
    'an import above the start folder',
    'claude',
    { 'CLAUDE.md': '@d.md', 'd.md': RULE, 'a/CLAUDE.md': OTHER },
    ['d.md:1'],
  ],
  ['once for Codex', 'codex', { 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER, 'b/AGENTS.md': OTHER }, ['a/AGENTS.md:1']],
  [
    'stubs from a subfolder',
    'claude',
    { 'AGENTS.md': RULE, 'CLAUDE.md': '@AGENTS.md', 'a/AGENTS.md': OTHER, 'a/CLAUDE.md': '@AGENTS.md' },
    ['AGENTS.md:1'],
  ],
  [
    'the root points to them',
    'codex',
    { 'AGENTS.md': 'See `a/AGENTS.md`.', 'a/AGENTS.md': OTHER, 'a/b/AGENTS.md': RULE },
    [],
  ],
  ['nothing is missed', 'claude,copilot', { 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER }, []],
]);
