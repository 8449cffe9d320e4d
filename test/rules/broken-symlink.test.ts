import { link, RULE, testPlaces } from './support.js';

testPlaces('broken-symlink', [
  [
    'a folder that a tool fills',
    'claude',
    { '.gitignore': '.agents/.gitignore', '.claude/skills': link('../.agents/skills') },
    [],
  ],
  [
    'but not any folder',
    'claude',
    { '.gitignore': '.agents/cache', '.claude/skills': link('../.agents/skills') },
    ['.claude/skills:1'],
  ],
  ['saved as text', 'claude', { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': RULE }, ['CLAUDE.md:1']],
  ['a loop', 'codex', { 'AGENTS.md': link('AGENTS.md') }, ['AGENTS.md:1']],
  [
    'a folder of skills',
    'claude',
    { 'AGENTS.md': RULE, '.claude/skills': link('../.agents/skills') },
    ['.claude/skills:1'],
  ],
  ['to a generated file', 'claude', { 'CLAUDE.md': link('out/a.md'), '.gitignore': 'out/' }, []],
]);
