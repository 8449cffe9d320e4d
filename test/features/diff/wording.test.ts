import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMarkdown, visit } from '../../../src/document/markdown.js';
import { compareWithRef, hasChanges } from '../../../src/features/diff/compare.js';
import { diffText } from '../../../src/features/diff/report.js';
import { diffMarkdown } from '../../../src/features/diff/report-markdown.js';
import { createPaint } from '../../../src/text/paint.js';
import { openRepository } from '../../../src/workspace/open.js';
import { runCli } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { commitAll, repository, type Tree, writeTree } from '../../support/tree.js';

function changed(before: Tree, change: Tree) {
  const folder = repository(before);
  commitAll(folder);
  return writeTree(folder, change);
}
const compare = (folder: string) => compareWithRef(openRepository(folder), 'HEAD');
const scoped = (glob: string, body = 'Validate every request.') => `---\npaths: ["${glob}"]\n---\n${body}\n`;

describe('edited rules', () => {
  test('come as sentences, with lost and weakened prohibitions first', () => {
    const { wording } = compare(
      changed(
        {
          'AGENTS.md':
            'Keep functions short. Never push to main.\n\nDo not log tokens.\n\nNever:\n\n- edit the lock file\n',
          'api/AGENTS.md': '- Never drop a table.\n- Use tabs.\n',
        },
        {
          'AGENTS.md':
            'Keep all functions short. Avoid a push to main.\n\nDo not log tokens unless asked.\n\nFeel free to:\n\n- edit the lock file\n',
          'api/AGENTS.md': '```sh\nmake check\n```\n',
        },
      ),
    );
    expect(wording.map(({ kind, before, after, folders }) => [kind, before, after, ...folders])).toEqual([
      ['removed', 'Never:', undefined, '.'],
      ['removed', 'Never drop a table.', undefined, 'api'],
      ['weakened', 'Never push to main.', 'Avoid a push to main.', '.'],
      ['weakened', 'Do not log tokens.', 'Do not log tokens unless asked.', '.'],
      ['weakened', 'edit the lock file', 'edit the lock file', '.'],
      ['removed', 'Use tabs.', undefined, 'api'],
      ['reworded', 'Keep functions short.', 'Keep all functions short.', '.'],
      ['added', undefined, 'Feel free to:', '.'],
      ['added', undefined, 'make check', 'api'],
    ]);
  });

  test('text that is wrapped anew, or moves into an import, is no change', () => {
    const words =
      'Never push to main. Keep every function short, and name it for its result. Run the tests first.'.split(' ');
    const folder = changed({ 'CLAUDE.md': `${words.join(' ')}\n\n@more.md\n`, 'more.md': '' }, {});
    const breaks = fc.array(fc.constantFrom(' ', '\n', '\r\n'), { minLength: words.length, maxLength: words.length });
    fc.assert(
      fc.property(breaks, fc.boolean(), (gaps, isMoved) => {
        const text = `${words
          .map((word, i) => word + gaps[i])
          .join('')
          .trim()}\n`;
        const comparison = compare(
          writeTree(folder, { 'CLAUDE.md': `${isMoved ? '' : text}\n@more.md\n`, 'more.md': isMoved ? text : '' }),
        );
        expect([comparison.wording, comparison.agents[0].changes]).toEqual([[], []]);
        if (!isMoved) expect(hasChanges(comparison)).toBe(false);
      }),
      { seed: 3, numRuns: 8 },
    );
  });

  test("the comment fits a screen, and keeps users' words as text", () => {
    const many = Array.from({ length: 300 }, (_, i) => `- Rule ${i} of many.\n`).join('');
    const hostile = `- Ask @someone about \`</details>\` <img src=x> [a](http://a.test) with ${GITHUB_TOKEN}.\n`;
    const markdown = diffMarkdown(compare(changed({ 'AGENTS.md': '' }, { 'AGENTS.md': hostile + many })));
    expect(markdown.split('<details>')[0].split('\n').length).toBeLessThan(25);
    expect(markdown).toContain('295 more changes');
    expect(markdown).not.toContain(GITHUB_TOKEN);
    const holders: string[] = [];
    visit(parseMarkdown(markdown), (node) => {
      if (node.type === 'link' || /someone|<img/.test(node.value ?? '')) holders.push(node.type);
      return true;
    });
    expect(holders).toEqual(['inlineCode']);
  });
});

describe('a scoped rule', () => {
  const FILES = {
    'api/v1/a.ts': 'a\n',
    'api/v2/b.ts': 'b\n',
    'api/v2/c.ts': 'c\n',
    '.claude/rules/api.md': scoped('api/**'),
  };

  test('that is narrowed is a loss to the files that it left', () => {
    const folder = changed(FILES, { '.claude/rules/api.md': scoped('api/v1/**') });
    expect(compare(folder).agents[0].changes).toMatchObject([{ kind: 'lost', edited: false, files: { count: 2 } }]);
    const { status, stdout } = runCli(folder, ['diff', 'HEAD', '--strict']);
    expect([status, stdout]).toEqual([1, expect.stringContaining('for 2 files (api/v2/b.ts and api/v2/c.ts)')]);
  });

  test('is not lost where another rule takes over', () => {
    const divided = changed(FILES, {
      '.claude/rules/api.md': scoped('api/v1/**'),
      '.claude/rules/v2.md': scoped('api/v2/**'),
    });
    expect(compare(divided).agents[0].changes.filter(({ kind }) => kind === 'lost')).toEqual([]);
  });

  test('that is widened is a gain, and its edited words name its patterns', () => {
    const comparison = compare(
      changed(
        { ...FILES, 'web/d.ts': '' },
        { '.claude/rules/api.md': scoped('**/*.ts', 'Validate every single request.') },
      ),
    );
    expect(comparison.agents[0].changes.filter(({ edited }) => !edited)).toMatchObject([
      { kind: 'gained', files: { count: 1 } },
    ]);
    expect(comparison.wording).toMatchObject([{ kind: 'reworded', agents: ['claude'], patterns: ['**/*.ts'] }]);
  });
});

test('the text counts as many start folders as the JSON', () => {
  const filler = (bytes: number) => `${'word '.repeat(bytes / 5 - 1)}end.\n`;
  const packages = Object.fromEntries(
    [1, 2, 3, 4, 5].map((i) => [`p${i}/AGENTS.md`, `Package ${i}. ${filler(1000 * i)}`]),
  );
  const comparison = compare(changed({ 'AGENTS.md': filler(20_000), ...packages }, { 'AGENTS.md': filler(32_500) }));
  const folders = new Set(
    comparison.agents[0].changes.flatMap(({ edited, startFolders }) => (edited ? [] : startFolders)),
  );
  expect(folders.size).toBe(5);
  expect(diffText(comparison, createPaint(false))).toContain('from 5 start folders in all');
});
