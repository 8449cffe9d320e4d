import { link, RULE, testPlaces } from './support.js';

testPlaces('broken-import', [
  [
    'one finding for three agents',
    'claude,copilot,gemini',
    { 'CLAUDE.md': '@docs/gone.md\n', 'GEMINI.md': link('CLAUDE.md') },
    ['CLAUDE.md:1'],
  ],
  [
    'too deep',
    'claude',
    { 'CLAUDE.md': '@1.md', '1.md': '@2.md', '2.md': '@3.md', '3.md': '@4.md', '4.md': '@5.md', '5.md': RULE },
    ['4.md:1'],
  ],
  ['a circle', 'claude', { 'CLAUDE.md': '@a.md\n', 'a.md': `${RULE}@CLAUDE.md\n` }, ['a.md:2']],
  ['a refused extension', 'claude', { 'CLAUDE.md': '@a.mdc\n', 'a.mdc': RULE }, ['CLAUDE.md:1']],
  [
    'private, personal and package names',
    'claude',
    { 'CLAUDE.md': '@mine.md\n@~/a.md\nUse @scope/pkg.\n', '.gitignore': 'mine.md' },
    [],
  ],
  [
    'a Kiro reference, but not in code',
    'kiro',
    { '.kiro/steering/a.md': '`#[[file:x.md]]`\n#[[file:y.md]]\n' },
    ['.kiro/steering/a.md:2'],
  ],
]);
