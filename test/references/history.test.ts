import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { checkProject } from '../../src/features/check/verdict.js';
import { openProject } from '../../src/rules/project.js';
import { Session } from '../../src/session/session.js';
import { openRepository, openRevision } from '../../src/workspace/open.js';
import { CLI, runCli } from '../support/cli.js';
import { reportsOf } from '../support/findings.js';
import { commitAll, git, temporaryFolder, writeTree } from '../support/tree.js';
import { block } from './paths/support.js';
import { change, commitOf, history, reportsOfRule } from './support.js';

const spawned = vi.hoisted(() => ({ count: 0 }));
vi.mock('node:child_process', async (original) => {
  const real = await original<typeof import('node:child_process')>();
  const spawnSync = (...args: Parameters<typeof real.spawnSync>) => {
    spawned.count++;
    return real.spawnSync(...args);
  };
  return { ...real, spawnSync };
});

const CLIENT = 'export function connect() {}\nexport const pool = [];\nexport const retries = 3;\n';
const FILES = { 'src/index.ts': 'main\n', 'src/db/client.ts': CLIENT, 'src/db/schema.ts': 'schema\n' };
const RENAME = { 'src/db/client.ts': null, 'src/db/pool.ts': CLIENT };
const RULE = 'Always write queries through `src/db/client.ts`.';

const pathsIn = (folder: string) => reportsOfRule('stale-path', folder);
const afterRename = (text: string) => pathsIn(history({ ...FILES, 'AGENTS.md': text }, RENAME));

test('a path that never existed is not stale where another file says to make it', () => {
  const reader = { ...FILES, 'AGENTS.md': 'Read `src/db/plan.md` first.' };
  const writer = { '.claude/commands/plan.md': 'Write the plan to `src/db/plan.md`.' };
  expect(pathsIn(history(reader))).toHaveLength(1);
  expect(pathsIn(history({ ...reader, ...writer }))).toEqual([]);
  expect(pathsIn(history({ ...reader, 'src/db/plan.md': 'plan' }, { ...writer, 'src/db/plan.md': null }))).toHaveLength(
    1,
  );
});

describe('a path that was there when its line was written', () => {
  test.each([
    RULE,
    'Keep helpers small, e.g. `src/db/client.ts`.',
    '## Example\n\n- `src/db/client.ts`',
    'You might want `src/db/client.ts`, which is generated.',
    'Kyselyt kulkevat tiedoston `src/db/client.ts` kautta.',
    'Connections are pooled by `client.ts`.',
    'Remove unused imports from `src/db/client.ts`.',
    block('sh', 'git add src/db/client.ts'),
  ])('is stale in any wording: %j', (text) => {
    expect(afterRename(text)).toMatchObject([{ help: expect.stringContaining('moved to src/db/pool.ts') }]);
  });

  test.each([
    '`src/db/client.ts` was removed.',
    'Never recreate `src/db/client.ts`.',
    'Use the pool rather than `src/db/client.ts`.',
    '`src/db/client.ts` exists only while the migration runs.',
    'Read `src/db/client.ts` if it exists.',
    '## Removed\n\n- `src/db/client.ts`',
    '`src/db/client.ts` heter nu `src/db/pool.ts`.',
  ])('is not where the text is about its absence: %j', (text) => {
    expect(afterRename(text)).toEqual([]);
  });

  test('names the commit that broke it, not a later one', () => {
    const again = { 'src/db/pool.ts': null, 'src/pool.ts': CLIENT };
    const folder = history({ ...FILES, 'AGENTS.md': RULE }, RENAME, again);
    expect(pathsIn(folder)[0]?.help).toBe(`it moved to src/pool.ts ${commitOf(folder, 1)}; name that instead`);
  });

  test('is stale when its folder moved down a level, even if the old place is now ignored', () => {
    const text = 'The app is `spec/dummy/`, and `app.rb` starts it.';
    const moved = { spec: null, 'gem/spec/dummy/app.rb': CLIENT, '.gitignore': '/spec/\n' };
    const reports = pathsIn(history({ 'spec/dummy/app.rb': CLIENT, 'AGENTS.md': text }, moved));
    expect(reports).toMatchObject([{ fixes: [{ isCertain: true, title: 'change it to gem/spec/dummy/' }] }]);
  });

  test.each([
    ['a product of the same name', 'AGENTS.md', 'You know the backlog.md system well.'],
    ['a pattern of any project', '.claude/agents/a.md', 'Review `scripts/*`.'],
    ["an agent's usual folder", 'AGENTS.md', 'Mention changes to `.claude/rules/`.'],
    ['a name for new files', 'AGENTS.md', 'Create setup scripts as `a.sh`.'],
    ['a sample message', 'AGENTS.md', block('', 'Updated scripts/a.sh for retries')],
    ['a folder of any project', '.agents/skills/a/SKILL.md', 'Add helpers to a skill under `scripts/`.'],
  ])('is not as %s', (_, file, text) => {
    const gone = { 'backlog.md': 'Tasks\n', 'scripts/a.sh': 'true\n', '.claude/rules/a.md': 'A\n' };
    expect(
      pathsIn(
        history({ ...FILES, ...gone, [file]: text }, { 'backlog.md': null, scripts: null, '.claude/rules': null }),
      ),
    ).toEqual([]);
  });

  test('is stale in a diagram that fits nowhere', () => {
    const tree = block('', 'Shop', '├── Data layer', '│   ├── client.ts', '│   └── schema.ts');
    expect(afterRename(tree).map(({ line }) => line)).toEqual([4]);
  });

  test('is not when it has only left git, or when the file is an archive', () => {
    const files = { ...FILES, 'AGENTS.md': RULE, 'archive/AGENTS.md': RULE };
    expect(pathsIn(history(files, { 'src/db/client.ts': null, '.gitignore': 'client.ts\n' }))).toEqual([]);
    expect(pathsIn(history(files, RENAME)).map(({ file }) => file)).toEqual(['AGENTS.md']);
  });
});

describe('a line is followed', () => {
  const doubtful = 'Keep helpers small and plain, e.g. `src/db/client.ts`, and test them.';
  test.each([
    ['through new wrapping', { 'AGENTS.md': `* ${doubtful.replace(', e.g.', ',\n  e.g.')}\r\n` }],
    ['into another file', { 'AGENTS.md': '# Shop\n', 'src/AGENTS.md': doubtful }],
    ['through the renaming of its file', { 'AGENTS.md': null, 'CLAUDE.md': doubtful }],
  ])('%s', (_, step) => {
    const start = { ...FILES, 'AGENTS.md': doubtful };
    expect(pathsIn(history(start, RENAME, step))).toHaveLength(1);
    expect(pathsIn(change(history(start, RENAME), step))).toHaveLength(1);
  });

  test('no further than the commit that wrote it', () => {
    expect(pathsIn(history(FILES, RENAME, { 'AGENTS.md': doubtful }))).toEqual([]);
    expect(pathsIn(history(FILES, RENAME, { 'AGENTS.md': 'The pool is `src/db/client.ts`.' }))).toHaveLength(1);
  });
});

describe('changes that are not committed', () => {
  test.each([
    ['a plain mv', RENAME],
    ['a mv and an edit', { ...RENAME, 'src/db/pool.ts': `${CLIENT}export {};\n` }],
  ])('%s', (_, step) => {
    const folder = change(history({ ...FILES, 'AGENTS.md': RULE }), step);
    const expected = [{ help: 'it moved to src/db/pool.ts in the uncommitted changes; name that instead' }];
    expect(pathsIn(folder)).toMatchObject(expected);
    git(folder, 'add', '--all');
    expect(pathsIn(folder)).toMatchObject(expected);
  });

  test('a revision knows only its own past', () => {
    const folder = history({ ...FILES, 'AGENTS.md': RULE }, RENAME, { 'src/db/client.ts': 'again\n' });
    const at = (ref: string) => reportsOfRule('stale-path', folder, openRevision(folder, ref));
    expect([at('HEAD~2'), at('HEAD~1'), at('HEAD')].map(({ length }) => length)).toEqual([0, 1, 0]);
    expect(checkProject(openProject(openRepository(folder)), { since: 'HEAD~1' }).findings).toEqual([]);
  });

  test('a session with unsaved text asks git nothing twice, and agrees with a fresh run', () => {
    const text = `${RULE}\n\nCall \`open_pool()\`. Run \`npm run seed\`. We use React 18.\n`;
    const manifest = (script: string, react: number) =>
      JSON.stringify({ scripts: { [script]: 'x' }, dependencies: { react: `^${react}` } }, null, 2);
    const folder = history(
      { ...FILES, 'AGENTS.md': text, 'pool.py': 'def open_pool():\n  pass\n', 'package.json': manifest('seed', 18) },
      { ...RENAME, 'pool.py': null, 'package.json': manifest('fill', 19) },
    );
    const session = new Session(folder);
    const findings = () => session.ask((project) => checkProject(project).findings);
    expect(findings().map(({ rule }) => rule)).toEqual([
      'stale-path',
      'stale-symbol',
      'stale-command',
      'stale-version',
    ]);
    spawned.count = 0;
    session.edit(join(folder, 'AGENTS.md'), `# Shop\n\n${text}`);
    const unsaved = findings();
    expect(spawned.count).toBe(0);
    change(folder, { 'AGENTS.md': `# Shop\n\n${text}` });
    expect(unsaved).toEqual(checkProject(openProject(openRepository(folder))).findings);
  });
});

describe('without history', () => {
  const files = { ...FILES, 'AGENTS.md': 'The pool is `src/db/client.ts`.\n\nBe brief, e.g. `src/db/client.ts`.\n' };
  function cloned(...options: string[]) {
    const source = history(files, { 'AGENTS.md': `${files['AGENTS.md']}\n`, ...RENAME });
    git(source, 'config', 'uploadpack.allowFilter', 'true');
    const folder = temporaryFolder();
    git(folder, 'clone', ...options, `file://${source}`, '.');
    return folder;
  }

  test('a shallow clone finds the plain claim, and says how to find more', () => {
    expect(runCli(cloned('--depth=1'), []).stdout).toMatch(/^! 1 warning.*history would find more.*--unshallow/s);
    expect(runCli(cloned(), []).stdout).toMatch(/^! 2 warnings(?!.*history)/s);
  });

  test('so does a folder outside git', () => {
    expect(runCli(change(writeTree(temporaryFolder(), files), RENAME), []).stdout).toMatch(
      /^! 1 warning.*Without git history/s,
    );
  });

  test('a partial clone fetches nothing', () => {
    const folder = cloned('--filter=blob:none');
    const packs = () => readdirSync(join(folder, '.git/objects/pack'));
    const before = packs();
    expect(runCli(folder, []).stdout).toMatch(/^! 1 warning.*moved to src\/db\/pool.ts.*clone is partial/s);
    expect(packs()).toEqual(before);
  });

  test.each(['HEAD~1', 'HEAD~1^{tree}', 'HEAD~1:AGENTS.md'])('the loss of the object %s is no crash', (object) => {
    const folder = history(files, { 'AGENTS.md': `${files['AGENTS.md']}\n`, ...RENAME });
    const id = git(folder, 'rev-parse', object);
    rmSync(join(folder, '.git/objects', id.slice(0, 2), id.slice(2)), { force: true });
    expect(pathsIn(folder).map(({ line }) => line)).toEqual([1]);
  });
});

describe('a fix is certain', () => {
  const isCertain = (text: string) => afterRename(text).some(({ fixes }) => fixes?.[0]?.isCertain);
  test.each([
    RULE,
    '- `src/db/client.ts`: database access',
    '连接池位于 `src/db/client.ts`。',
    '[Pool](src/db/client.ts)',
  ])('in %j', (text) => expect(isCertain(text)).toBe(true));

  test.each([
    'Never recreate `src/db/client.ts`.',
    '`src/db/client.ts` is deprecated in favour of `src/index.ts`.',
    'Stay away from `src/db/client.ts`.',
    'The code in `src/db/client.ts` is slow. Do not call it.',
    'Off limits:\n\n- `src/db/client.ts`',
    '## Legacy\n\nSee `src/db/client.ts`.',
    '| File | State |\n|---|---|\n| `src/db/client.ts` | obsolete |',
    'Не используйте `src/db/client.ts`.',
    '`src/db/client.ts` は使わないでください。',
    'Nie używaj `src/db/client.ts`.',
    'Huwag gamitin ang `src/db/client.ts`.',
    '- `src/db/client.ts`: verouderd',
    block('sh', '# wrong', 'tsx src/db/client.ts'),
  ])('not in %j', (text) => expect(isCertain(text)).toBe(false));

  // util-linux's `script` gives the command a terminal.
  test.runIf(process.platform === 'linux')('and at a terminal a suggestion is shown and asked about', async () => {
    const [warning, other] = ['Stay away from `src/db/client.ts`.', 'Leave `src/db/client.ts` alone.'];
    const folder = history({ ...FILES, 'AGENTS.md': [RULE, warning, other].join('\n\n') }, RENAME);
    const child = spawn('script', ['-qec', `stty cols 100; "${process.execPath}" "${CLI}" check --fix`, '/dev/null'], {
      cwd: folder,
    });
    const answers = ['y', 'n'];
    let output = '';
    child.stdout.on('data', (data) => {
      output += data;
      const asked = output.split(/\+ (?:Stay|Leave)/).filter((part) => part.includes('Make this change?')).length;
      if (asked > 2 - answers.length) child.stdin.write(answers.shift() ?? '');
    });
    const timer = setTimeout(() => child.kill(), 20_000);
    await new Promise((resolve) => child.on('exit', resolve));
    clearTimeout(timer);
    expect(output).toContain(`- ${warning}`);
    expect(output).toContain(`+ ${warning.replace('client', 'pool')}`);
    const fixed = [RULE, warning].map((line) => line.replace('client', 'pool'));
    expect(readFileSync(join(folder, 'AGENTS.md'), 'utf8')).toBe([...fixed, other].join('\n\n'));
  });
});

describe('commands', () => {
  const scripts = (table: object) => ({ 'package.json': JSON.stringify({ scripts: table }, null, 2) });
  const commandsIn = (folder: string) => reportsOfRule('stale-command', folder);

  test('a renamed script is stale in any wording, and is fixed', () => {
    const text = 'Check the types, e.g. with `npm run type-check`.';
    const folder = history(
      { 'AGENTS.md': text, ...scripts({ 'type-check': 'tsc' }) },
      scripts({ 'check:types': 'tsc' }),
    );
    expect(commandsIn(folder)).toMatchObject([
      {
        help: `it was renamed to "check:types" ${commitOf(folder)}; name that instead`,
        fixes: [{ isCertain: true, edits: [{ start: text.indexOf('type-check'), text: 'check:types' }] }],
      },
    ]);
  });

  test('a target whose removal is not committed', () => {
    const folder = history({ 'AGENTS.md': '`make docs`', Makefile: 'all:\n\tcc a.c\n\ndocs:\n\tdoxygen\n' });
    expect(commandsIn(change(folder, { Makefile: 'all:\n\tcc a.c\n' }))[0]?.help).toMatch(
      /^it was removed in the uncommitted/,
    );
    commitAll(folder);
    expect(commandsIn(folder)[0]?.help).toContain(commitOf(folder));
  });

  test('a broken manifest gets one hint, however many files need it', () => {
    const files = { 'package.json': '{"scripts":', 'AGENTS.md': '`npm run a1`', 'src/AGENTS.md': '`npm run b1`' };
    expect(reportsOf('stale-command', files)).toMatchObject([{ severity: 'hint', file: 'package.json' }]);
  });
});

test.each([
  ['a recursive run above its workspace', '`pnpm run -r build`'],
  ['a naming pattern', '- `Widget.client.jsx`: browser\n- `Widget.server.jsx`: server\n- `Widget.jsx`: both'],
  ['a forbidden file', 'Do not recreate `src/db/old.ts`.'],
  ['a rejected file', 'We keep one schema, not a `src/db/schemas/` folder.'],
  ['a temporary file', '`src/db/plan.md` exists only until the release.'],
  ['a command for another repository', 'In a checkout of the demo repo, run:\n\n- `npm ci`\n- `pnpm run smoke:all`'],
  ['a home folder in sample output', `${block('console', '$ shop init', 'Created /Users/kim/shop')}`],
  ['a home folder that a tool returns', '- The tool returns: `/Users/kim/shop/a.ts`'],
  ['a home folder in announced output', `It prints:\n\n${block('', 'Wrote /home/kim/shop/a.json')}`],
])('no false alarm for %s', (_, text) => {
  const workspace = { 'js/pnpm-workspace.yaml': 'packages: [a]', 'js/a/package.json': '{"scripts":{"build":"x"}}' };
  const manifest = text.includes('-r') ? {} : { 'package.json': '{"packageManager":"pnpm@9.0.0"}' };
  const folder = history({ ...FILES, 'src/App.jsx': '', ...workspace, ...manifest, 'AGENTS.md': text });
  const { findings } = checkProject(openProject(openRepository(folder)));
  expect(findings.filter(({ rule }) => /^stale-|^private-/.test(rule))).toEqual([]);
});

test('a subagent answers for a path that never existed only where it plainly needs it', () => {
  const text = '- `src/db/schema.ts`\n- `src/db/client.ts`\n- `src/db/orders.ts`\n\nSee `src/db/rules.md`.';
  const folder = history({ ...FILES, 'AGENTS.md': '', '.claude/agents/a.md': text });
  expect(pathsIn(folder).map(({ line }) => line)).toEqual([5]);
});

test('a data file that git never saw is stale unless the code names it', () => {
  const files = { ...FILES, 'AGENTS.md': 'Progress is in `src/db/sync_progress.json`.' };
  expect(pathsIn(history(files))).toHaveLength(1);
  expect(pathsIn(history({ ...files, 'src/sync.ts': "save('sync_progress.json');" }))).toEqual([]);
});

test('a home folder in a command of a transcript is reported', () => {
  const text = block('console', '$ cd /Users/kim/shop', 'ok');
  expect(reportsOf('private-path', { 'AGENTS.md': text })).toHaveLength(1);
});

describe('what only looks like a missing path', () => {
  const messagesIn = (folder: string) => pathsIn(folder).map(({ message }) => message);

  test('a function written after its folder, unless the folder does not declare it', () => {
    const text = '- `src/jobs/run_job` starts one.\n- `src/jobs/stop_job` ends one.\n';
    const code = { 'src/jobs/__init__.py': 'async def run_job():\n    stop_job()\n', 'src/a.py': 'def stop_job():\n' };
    expect(messagesIn(history({ ...code, 'AGENTS.md': text }))).toEqual(['src/jobs/stop_job does not exist']);
  });

  test('a cell under a header that rejects it, unlike the cell beside it', () => {
    const table = '| Fix in | NOT here |\n|---|---|\n| `src/db/client.ts` | `src/db/client.ts` |\n';
    expect(afterRename(table)).toMatchObject([{ line: 3, column: 4 }]);
  });

  test('a folder named for its kind, unless history knows it', () => {
    const text = { ...FILES, 'AGENTS.md': '- `src/Component/` holds its own docs\n' };
    expect(messagesIn(history(text))).toEqual([]);
    expect(messagesIn(history({ ...text, 'src/Component/a.php': 'a' }, { 'src/Component': null }))).toHaveLength(1);
  });

  test('a module drawn under a file that is gone', () => {
    const tree = block('', 'src/\n├── main.rs\n├── app.rs\n│   └── filter.rs\n└── ui.rs');
    const code = { 'src/main.rs': 'a', 'src/ui.rs': 'b', 'src/app.rs': 'c', 'src/app/filter.rs': 'd' };
    const folder = history({ ...code, 'AGENTS.md': tree }, { 'src/app.rs': null });
    expect(messagesIn(folder)).toEqual(['src/app.rs does not exist']);
  });

  test("a tool's settings file in a skill, though not in the project's own instructions", () => {
    const text = 'Colours go in `tailwind.config.js`.\n';
    const skill = { '.claude/skills/css/SKILL.md': `---\nname: css\ndescription: Styles\n---\n${text}` };
    const folder = history({ ...skill, 'AGENTS.md': text, 'tailwind.config.js': 'a' }, { 'tailwind.config.js': null });
    expect(pathsIn(folder)).toMatchObject([{ file: 'AGENTS.md' }]);
  });
});

test('a subcommand that a library now registers lives on while it has its file', () => {
  const index = "const auth = program.command('auth');\n";
  const before = {
    'package.json': '{ "name": "shop", "bin": { "shop": "src/cli.ts" } }',
    'src/commands/auth/index.ts': `${index}auth.command('login');\nauth.command('renew');\n`,
    'AGENTS.md': 'Run `shop auth login`.\n\nRun `shop auth renew`.\n',
  };
  const after = { 'src/commands/auth/index.ts': index, 'src/commands/auth/login.ts': 'attach(auth);\n' };
  expect(reportsOfRule('stale-symbol', history(before, after))).toMatchObject([{ line: 3 }]);
});
