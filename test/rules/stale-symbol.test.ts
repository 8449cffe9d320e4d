import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Document } from '../../src/document/document.js';
import { referencesOf } from '../../src/references/extract.js';
import { openRevision } from '../../src/workspace/open.js';
import { block } from '../references/paths/support.js';
import { change, commitOf, history, reportsOfRule } from '../references/support.js';
import { repository } from '../support/tree.js';

const reportsIn = (folder: string) => reportsOfRule('stale-symbol', folder);
const messagesIn = (folder: string) => reportsIn(folder).map(({ message }) => message);

describe('a name that the project declared when its line was written', () => {
  test.each([
    ['a.py', 'def load_cart(id):\n    pass\n', 'load_cart'],
    ['a.py', 'class Checkout:\n    pass\n', 'Checkout'],
    ['a.ts', 'export const loadCart = () => 1;\n', 'loadCart'],
    ['a.ts', 'class A {\n  loadCart(id) {\n  }\n}\n', 'loadCart'],
    ['a.go', 'func (s *Store) LoadCart() {}\n', 'LoadCart'],
    ['a.go', 'const (\n\tMaxItems = 3\n)\n', 'MaxItems'],
    ['a.rs', 'pub const MAX_ITEMS: u8 = 3;\n', 'MAX_ITEMS'],
    ['a.c', 'static int load_cart(char *id)\n{\n}\n', 'load_cart'],
    ['A.java', 'class A {\n  public Cart loadCart(int id) {\n  }\n}\n', 'loadCart'],
    ['a.rb', 'def self.load_cart\nend\n', 'load_cart'],
    ['a.php', '<?php\nfunction load_cart() {}\n', 'load_cart'],
    ['a.ex', 'defp load_cart(id) do\nend\n', 'load_cart'],
    ['a.hs', 'loadCart :: Int -> Cart\n', 'loadCart'],
    ['a.clj', '(defn load_cart [id])\n', 'load_cart'],
    ['a.js', 'use(process.env.SHOP_TOKEN);\n', 'SHOP_TOKEN'],
    ['a.go', 'x := os.Getenv("SHOP_TOKEN")\n', 'SHOP_TOKEN'],
  ])('is stale once %s loses %j', (file, code, name) => {
    const folder = history({ [file]: code, 'AGENTS.md': `Katso \`${name}\`.` }, { [file]: '' });
    const help = `it was removed from ${file} ${commitOf(folder)}; remove the mention, or name what took its place`;
    expect(reportsIn(folder)).toMatchObject([{ message: `${name} is not in the code`, help, column: 8 }]);
  });

  const start = { 'cart.py': 'def load_cart(id):\n    return id\n', 'AGENTS.md': 'Call `load_cart()` first.' };
  const renamed = { 'cart.py': 'def read_cart(id):\n    return id\n' };

  test('gets its new name as a fix, committed or not, and at a revision', () => {
    const fixes = [{ isCertain: true, edits: [{ start: 6, end: 15, text: 'read_cart' }] }];
    expect(reportsIn(change(history(start), renamed))).toMatchObject([{ fixes }]);
    const folder = history(start, renamed, start);
    expect(reportsOfRule('stale-symbol', folder, openRevision(folder, 'HEAD~1'))).toMatchObject([{ fixes }]);
  });

  test('is followed into the file that it moved to', () => {
    const moved = { 'cart.py': '', 'store.py': start['cart.py'] };
    const folder = history(start, moved, { 'store.py': renamed['cart.py'] });
    expect(reportsIn(folder)[0]?.help).toContain(`renamed to read_cart in store.py ${commitOf(folder)}`);
  });

  test.each([
    ['a changelog', { 'CHANGELOG.md': 'load_cart is now read_cart' }, 1],
    ['comments', { 'a.ts': '// was load_cart\n/*\n  load_cart\n*/\n', 'b.py': 'x = 1  # load_cart\n' }, 1],
    ['a docstring', { 'b.py': 'def f():\n    """Once\n    load_cart."""\n' }, 1],
    ['code', { 'b.py': 'load_cart = read_cart\n' }, 0],
    ['a file of its name', { 'load_cart.py': '' }, 0],
  ])('with a mention in %s', (_, more, count) => {
    expect(reportsIn(history(start, { ...renamed, ...more }))).toHaveLength(count);
  });

  test("is not kept alive by another package's, unless it moved there", () => {
    const packages = { 'a/package.json': '{}', 'b/package.json': '{}', 'a/AGENTS.md': 'Call `loadCart()`.' };
    const code = 'export function loadCart() {}\n';
    expect(reportsIn(history({ ...packages, 'a/x.ts': code, 'b/x.ts': code }, { 'a/x.ts': '' }))).toHaveLength(1);
    expect(reportsIn(history({ ...packages, 'a/x.ts': code }, { 'a/x.ts': '', 'b/x.ts': code }))).toEqual([]);
  });
});

test.each([
  ['a dependency', 'a.ts', "import { useEffect } from 'react';\nuseEffect(() => {\n});\n", 'Prefer `useEffect`.'],
  ['a required one', 'a.js', "const EventEmitter = require('events');\n", 'Extend `EventEmitter`.'],
  ["a dependency's option", 'a.ts', 'query({\n  staleTime: 5,\n});\n', 'Set `staleTime`.'],
  ['an override', 'A.java', '  @Override\n  public String toString() {\n', 'Write `toString()`.'],
  ["a framework's hook", 'a.py', 'class T(TestCase):\n    def setUp(self):\n', 'Prepare in `setUp()`.'],
  ["another program's variable", 'a.js', 'use(process.env.NODE_OPTIONS);\n', 'Set `NODE_OPTIONS`.'],
  ['an example', 'examples/a.py', 'def load_cart():\n', 'Call `load_cart()`.'],
  ['a code sample', 'a.py', 'def load_cart():\n', block('python', 'def load_cart():', '  pass')],
  ['a sample in a span', 'a.go', 'type CartName string\n', 'Name types, as in `type CartName string`.'],
  ['what is said to be gone', 'a.py', 'def load_cart():\n', 'Do not use `load_cart()`.'],
])('stays silent on a name from %s', (_, file, code, text) => {
  expect(reportsIn(history({ [file]: code, 'AGENTS.md': text }, { [file]: '' }))).toEqual([]);
});

describe('the command line', () => {
  const bin = { 'package.json': '{"name":"shop","bin":"cli.js"}' };
  test.each([
    ['cli.js', "program.command('sync');", "program.command('pull');"],
    ['cli.py', '@app.command()\ndef sync():\n  pass', '@app.command()\ndef pull():\n  pass'],
    ['cli.py', 'sub.add_parser("sync")', 'sub.add_parser("pull")'],
    ['cmd/a.go', '\tUse: "sync [dir]",', '\tUse: "pull [dir]",'],
    ['src/main.rs', '#[derive(Subcommand)]\nenum C {\n    Sync,\n}', '#[derive(Subcommand)]\nenum C {\n    Pull,\n}'],
  ])('a subcommand in %s', (file, before, after) => {
    const files = {
      ...bin,
      'lib.js': 'export const sync = 1;',
      'AGENTS.md': '`shop sync --now`, `git sync`, `shop x1`',
    };
    expect(reportsIn(history({ ...files, [file]: before }, { [file]: after }))).toMatchObject([
      { message: 'shop has no subcommand "sync"', fixes: [{ title: 'change it to pull' }] },
    ]);
  });

  test.each([
    ['cli.js', "program.option('-d, --dry-run', 'no writes');", "program.option('-d, --preview', 'no writes');"],
    ['cmd/a.go', 'c.Flags().Bool("dry-run", false, "")', 'c.Flags().Bool("preview", false, "")'],
    ['src/main.rs', '    #[arg(long)]\n    dry_run: bool,', '    #[arg(long)]\n    preview: bool,'],
  ])('a flag in %s', (file, before, after) => {
    const files = { ...bin, 'AGENTS.md': '`shop --dry-run`, `rsync --dry-run`' };
    expect(reportsIn(history({ ...files, [file]: before }, { [file]: after }))).toMatchObject([
      { message: 'shop has no flag --dry-run', fixes: [{ title: 'change it to --preview' }] },
    ]);
  });
});

describe('a name that never existed', () => {
  const script = 'p = argparse.ArgumentParser()\np.add_argument("--output")\np.parse_args()\n';
  const files = {
    'fill.py': script,
    'cart.py': ['add_item', 'drop_item', 'sum_items'].map((name) => `def ${name}():\n`).join(''),
  };
  const list = (...names: string[]) => names.map((name) => `- \`${name}()\`: a step`).join('\n');
  test.each([
    ['`python fill.py --output a --force`', ['fill.py has no flag --force']],
    ['Pass `--force` to `fill.py`.', ['fill.py has no flag --force']],
    ['`python fill.py --out a --help`. Commit with `--no-verify`.', []],
    [list('add_item', 'drop_item', 'sum_items', 'tax_items'), ['tax_items is not in the code']],
    [list('add_item', 'drop_item', 'json_dumps', 'tax_items'), []],
    ['Totals come from `tax_items()` in `cart.py`.', ['tax_items is not in the code']],
    ['Call `registerYourTool` in `cart.py`.', []],
    ['Prefer `tax_items()`, and `add_item()`.', []],
  ])('%j', (text, expected) => {
    expect(messagesIn(repository({ ...files, 'AGENTS.md': text }))).toEqual(expected);
  });

  test('is no fault where the script hands flags on', () => {
    const tree = {
      'fill.py': script.replace('parse_args', 'parse_known_args'),
      'AGENTS.md': '`python fill.py --force`',
    };
    expect(messagesIn(repository(tree))).toEqual([]);
  });
});

test('each name and version is found where it is written, in any text', () => {
  const piece = fc.constantFrom(
    '`',
    '```sh\n',
    '```\n',
    '\r\n',
    '\n',
    ' ',
    '> ',
    '| ',
    'shop ',
    'a_b1',
    '--dry-run',
    '"',
    'Node ',
    '20',
    '😀',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const { names, versions } = referencesOf(new Document(text));
      for (const { name, start, end } of names) expect(text.slice(start, end)).toBe(name);
      for (const { version, numbers } of versions)
        expect(Number(text.slice(numbers.start, numbers.end))).toBe(version[0]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
