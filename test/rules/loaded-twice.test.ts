import { OTHER, RULE, testPlaces } from './support.js';

testPlaces('loaded-twice', [
  [
    'a shared title and pointer',
    'cursor',
    {
      'CLAUDE.md': '# Shop\n\nThe rules are in docs/AGENTS.md.\n',
      'AGENTS.md': `# Shop\n\nThe rules are in docs/AGENTS.md.\n\n${RULE}`,
    },
    [],
  ],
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
