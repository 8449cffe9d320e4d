import { json, link, OTHER, RULE, testPlaces } from './support.js';

testPlaces('unreachable', [
  ['a folder in the wrong letter case', 'kiro', { '.kiro/Steering/a.md': RULE }, ['.kiro/Steering/a.md:1']],
  ['one finding for a missing bridge', 'gemini', { 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER }, ['AGENTS.md:1']],
  [
    'a bridge by settings',
    'gemini',
    { 'AGENTS.md': RULE, '.gemini/settings.json': json({ context: { fileName: 'AGENTS.md' } }) },
    [],
  ],
  ['one finding for a misspelt name', 'codex,claude', { 'agents.md': RULE }, ['agents.md:1']],
  ['a page about agents', 'codex', { 'AGENTS.md': RULE, 'docs/agents.md': OTHER }, []],
  ['the wrong folder', 'codex', { '.codex/AGENTS.md': RULE }, ['.codex/AGENTS.md:1']],
  [
    'the wrong extension',
    'cursor',
    { '.cursor/rules/a.md': RULE, '.cursor/rules/README.md': OTHER },
    ['.cursor/rules/a.md:1'],
  ],
  ['a page that a rule points to', 'cursor', { '.cursor/rules/a.md': RULE, 'AGENTS.md': 'Read a.md.\n' }, []],
  [
    'a link in steering',
    'kiro',
    { 'docs/a.md': RULE, '.kiro/steering/a.md': link('../../docs/a.md') },
    ['.kiro/steering/a.md:1'],
  ],
  ['UTF-16', 'codex,claude', { 'AGENTS.md': Buffer.from(`\ufeff${RULE}`, 'utf16le') }, ['AGENTS.md:1']],
  ["another agent's file", 'codex', { 'AGENTS.md': RULE, 'GEMINI.md': OTHER }, []],
]);
