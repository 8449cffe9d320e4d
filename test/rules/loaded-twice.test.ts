import { OTHER, RULE, testPlaces } from './support.js';

testPlaces('loaded-twice', [
  [
    'a copy with a line added',
    'cursor,codex',
    { 'AGENTS.md': RULE + OTHER, 'CLAUDE.md': `${RULE + OTHER}Be brief.\n` },
    ['CLAUDE.md:1'],
  ],
  ['a stub in Copilot', 'copilot,claude', { 'AGENTS.md': RULE, 'CLAUDE.md': '@AGENTS.md\n' }, ['AGENTS.md:1']],
  ['a copy below', 'codex', { 'AGENTS.md': RULE, 'a/AGENTS.md': RULE }, ['a/AGENTS.md:1']],
  ['packages side by side', 'claude,copilot,kiro', { 'a/AGENTS.md': RULE, 'b/AGENTS.md': RULE }, []],
]);
