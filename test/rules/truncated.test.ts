import { expect } from 'vitest';
import { bytes, link, RULE, testPlaces } from './support.js';

testPlaces('truncated', [
  [
    'the first line that is not whole',
    'codex',
    { 'AGENTS.md': bytes(32_000), 'a/AGENTS.md': bytes(3200) },
    ['a/AGENTS.md:25'],
  ],
  [
    'one finding for a cut and the files that it starves',
    'codex',
    { 'AGENTS.md': bytes(33_600), 'a/AGENTS.md': RULE, 'b/AGENTS.md': RULE },
    ['AGENTS.md:1025'],
  ],
  ['a file dropped whole', 'codex', { 'AGENTS.md': bytes(32_768), 'a/AGENTS.md': RULE }, ['a/AGENTS.md:1']],
  [
    'the real file behind a link',
    'codex',
    { 'docs/all.md': bytes(33_600), 'AGENTS.md': link('docs/all.md') },
    ['docs/all.md:1025'],
  ],
  [
    'a raised budget',
    'codex',
    { 'AGENTS.md': bytes(33_600), '.codex/config.toml': 'project_doc_max_bytes = 65536' },
    [],
  ],
  [
    "Gemini's read result",
    'gemini',
    { 'a/GEMINI.md': bytes(70_400) },
    [expect.stringMatching(/^a\/GEMINI\.md:20[34]\d$/)],
  ],
]);
