import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium, NO_CHROMIUM } from '../../../scripts/chromium.mjs';
import { runCli, runJson } from '../../support/cli.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { git, writeTree } from '../../support/tree.js';

const MARKUP = '</script><script>document.title = "run"</script><img src="x.png"><!-- <b>bold</b>';
const numbered = (word, count) =>
  Array.from({ length: count }, (_, i) => `- ${word} ${i} ${'.'.repeat(90)}\n`).join('');
const TREE = {
  'agentbrief.json': '{ "agents": ["codex", "claude"] }',
  'AGENTS.md': `# Shop\n\nUse the token ${GITHUB_TOKEN} here.\n\n${numbered('Root rule', 280)}`,
  'api/AGENTS.md': `# Api\n\nStart from \`src/gone.ts\`.\n\n${numbered('Api rule', 60)}`,
  'api/src/server.ts': '',
  'api/src/server.test.ts': '',
  '.claude/rules/tests.md': '---\npaths: ["**/*.test.ts"]\n---\nName each test after\nthe behaviour it proves.\n',
  'web & co/AGENTS.md': `${MARKUP}\n\x1b[31mred\u202e\n`,
  ...Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`packages/p${i}/AGENTS.md`, `Package rule ${i}.\n`])),
};

const isSkipped = !chromiumPath && process.env.CI !== 'true';
let browser: Browser;
let scratch: string;

beforeAll(async () => {
  if (isSkipped) return;
  scratch = mkdtempSync(join(tmpdir(), 'agentbrief-test-'));
  git(writeTree(join(scratch, 'shop'), TREE), 'init', '--quiet');
  expect(runCli(join(scratch, 'shop'), ['map', '--html', '../map.html'])).toMatchObject({ status: 0, stderr: '' });
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  if (scratch) rmSync(scratch, { recursive: true, force: true });
});

beforeEach(({ skip }) => skip(isSkipped, NO_CHROMIUM));

/** Fails the test if the page reports an error, breaks its policy or asks for anything. */
async function open(address = '', options = {}, name = 'map.html') {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, offline: true, ...options });
  const url = pathToFileURL(join(scratch, name)).href;
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => request.url().startsWith(url) || complaints.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url + address);
  return page;
}

const textsOf = (page, selector) => page.locator(selector).allTextContents();
const chosenCell = (page) => page.locator('.cost[aria-current]').getAttribute('aria-label');

test('opens on the cut, and shows exactly the text that context gives', async () => {
  const page = await open();
  const [{ start }] = runJson(join(scratch, 'shop/api'), ['context', '--no-user', '--text']).agents;
  expect(await textsOf(page, '.verdict')).toEqual(['Cuts text off in api/', 'Nothing cut or doubled at start']);
  expect(await textsOf(page, '.part .sign')).toEqual([`cut at line ${start[1].truncated.line}`]);
  expect(await page.locator('.reader .budget').getAttribute('aria-label')).toMatch(/of 32,768 bytes, [\d,]+ over/);

  await page.getByRole('button', { name: 'Open all' }).click();
  await page.getByText('# Shop').waitFor();
  await page.getByRole('button', { name: /earlier lines/ }).click();
  const lines = await textsOf(page, '.part > .lines .line');
  expect(lines.join('\n')).toBe(start.map(({ text }) => text).join(''));
  expect(lines.at(-1) + (await textsOf(page, '.lost .line')).join('\n')).toBe(
    TREE['api/AGENTS.md']
      .trimEnd()
      .split('\n')
      .slice(start[1].truncated.line - 1)
      .join('\n'),
  );
});

test('draws the budget to scale', async () => {
  const page = await open();
  const [bar, limit] = await Promise.all(['', ' .limit'].map((part) => page.locator(`.large${part}`).boundingBox()));
  const used = TREE['AGENTS.md'].length + TREE['api/AGENTS.md'].length;
  expect((limit.x - bar.x) / bar.width).toBeCloseTo(32_768 / used, 2);
});

test('shows what a read brings, and what is missed and why', async () => {
  const page = await open('#agent=claude&start=.');
  const read = async (path) => {
    await page.getByLabel('and reads').fill(path);
    await page.keyboard.press('Enter');
  };
  await read('api/src/server.test.ts');
  expect(await textsOf(page, '.part-name')).toEqual([
    'AGENTS.mdproject file',
    '.claude/rules/tests.mdrule that matches the file',
    'api/AGENTS.mdnested file',
  ]);
  await read('api/src/server.ts');
  expect(await textsOf(page, '.aside summary')).toEqual(['1 rule not set off']);
  await page.locator('.reader').getByText('Codex', { exact: true }).click();
  expect(await textsOf(page, '.miss')).toEqual(['api/AGENTS.mdit loads only in a session that starts in api/']);
  await read('api/none.ts');
  expect(await textsOf(page, '.reader p.note')).toEqual([expect.stringContaining('api/none.ts is not among')]);
});

test('puts a finding under its line', async () => {
  const page = await open();
  await page.getByText(/^Findings \d+$/).click();
  await page.getByRole('button', { name: /src\/gone\.ts does not exist/ }).click();
  expect(await textsOf(page, '.marked')).toEqual(['Start from `src/gone.ts`.']);
  expect(await textsOf(page, '.marked + .note strong')).toEqual([expect.stringContaining('stale-path')]);
});

test('works by keyboard, and the back button returns', async () => {
  const page = await open();
  const entries = await page.evaluate(() => history.length);
  await page.locator('.cost[aria-current]').focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowUp');
  expect(await page.locator(':focus').getAttribute('aria-label')).toMatch(/^Claude Code, \.\/: /);
  expect(await textsOf(page, 'h2')).toEqual([expect.stringMatching(/^Claude Code gets/)]);
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await page.locator('.cost').nth(2).click();
  await page.goBack();
  await expect.poll(() => chosenCell(page), { timeout: 30_000 }).toMatch(/^Claude Code, \.\/: /);

  await page.keyboard.press('/');
  await page.keyboard.type('AFTER the b');
  expect(await textsOf(page, '.result .path')).toEqual(['.claude/rules/tests.md:4']);
  await page.keyboard.press('Enter');
  expect(await textsOf(page, '.marked')).toEqual(['Name each test after']);
  await page.keyboard.press('Escape');
  expect(await page.locator('.costs').isVisible()).toBe(true);
});

test('folds a long run of folders, and unfolds it', async () => {
  const page = await open();
  expect(await page.locator('.costs tbody tr').count()).toBe(22);
  await page.getByRole('button', { name: '22 more folders' }).click();
  expect(await page.locator('.costs tbody tr').count()).toBe(43);
});

test('prices a read from the root too', async () => {
  const page = await open('#agent=claude&start=api');
  const started = await chosenCell(page);
  await page.getByText('From the root, after a read there').click();
  expect(await page.getByLabel('and reads').inputValue()).toBe('api/');
  expect(await chosenCell(page)).toBe(started);
  const codexCosts = await textsOf(page, '.costs tr:not(.fold) td:nth-child(2)');
  expect(new Set(codexCosts).size).toBe(1);
});

test("keeps users' text as text, and holds no secret or path of this machine", async () => {
  const page = await open(`#agent=codex&start=${encodeURIComponent('web & co')}`);
  expect(await textsOf(page, '.part[open] .line')).toEqual([MARKUP, '\\u001b[31mred\\u202e']);
  await page.getByLabel('Search').fill('<b>bold');
  expect(await textsOf(page, 'mark')).toEqual(['<b>bold']);
  expect(await page.locator('img, b').count()).toBe(0);
  expect(await page.title()).toBe('shop · agentbrief map');
  const html = await page.content();
  for (const hidden of [GITHUB_TOKEN, scratch]) expect(html).not.toContain(hidden);
});

test('follows the system into the dark, and can be switched back', async () => {
  const page = await open('', { colorScheme: 'dark' });
  const lightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
  expect(await lightness()).toBeLessThan(40);
  await page.getByRole('button', { name: 'Switch between light and dark' }).click();
  expect(await lightness()).toBeGreaterThan(220);
});

test('fits a narrow window, and brings the reader into view', async () => {
  const page = await open('', { viewport: { width: 380, height: 700 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
  await page.locator('.cost').first().click();
  expect((await page.locator('h2').boundingBox()).y).toBeLessThan(600);
});

function openOwn(name, tree, address = '', options = {}) {
  git(writeTree(join(scratch, name), { './': '', ...tree }), 'init', '--quiet');
  runCli(join(scratch, name), ['map', '--html', `../${name}.html`]);
  return open(address, options, `${name}.html`);
}

test('search gives the answer of why, and finds words as it does', async () => {
  const page = await openOwn('search', {
    'AGENTS.md': `Don’t call \`exit\` in\nhandlers.\n\n<!-- A hidden note -->\n\n${numbered('Root rule', 280)}`,
    'CLAUDE.md': '@AGENTS.md\n',
    'api/AGENTS.md': numbered('Api rule', 60),
    'api/CLAUDE.md': '@AGENTS.md\n',
  });
  for (const [words, summary] of [
    ["don't call exit in handlers", ['✓ Codex', '✓ Claude Code']],
    ['hidden note', ['✓ Codex', '✗ Claude Code misses it']],
    ['Api rule 1 ....', ['Codex only when started there', '✓ Claude Code']],
    ['Api rule 59', ['✗ Codex misses it', '✓ Claude Code']],
  ]) {
    await page.getByLabel('Search').fill(words);
    expect(await textsOf(page, '.result .level')).toEqual(summary);
    await page.locator('.result').first().click();
    const [{ agents }] = runJson(join(scratch, 'search'), ['why', words, '--no-user']).matches;
    const outcomes = agents.flatMap((answer) => answer.outcomes);
    expect(await textsOf(page, '.reach .loss')).toEqual(
      outcomes.filter(({ arrives }) => arrives === 'never').map(({ message }) => expect.stringContaining(message)),
    );
    expect(await page.locator('.reach .miss').count()).toBe(outcomes.length);
  }
});

test('shows the mark of a cut without scrolling, and loses a split character whole', async () => {
  const page = await openOwn('split', {
    'AGENTS.md': [...Array(327).fill('a'.repeat(99)), `${'b'.repeat(66)}語 lost\n`].join('\n'),
  });
  expect((await page.locator('.cut-mark').boundingBox()).y).toBeLessThan(800);
  expect(await textsOf(page, '.lost .line')).toEqual(['語 lost']);
});

test('says when a link names what the map lacks, and takes a trailing slash', async () => {
  expect(await chosenCell(await open('#agent=claude&start=api/'))).toMatch(/^Claude Code, api\/: /);
  expect(await textsOf(await open('#agent=amp&start=api/gone'), '.reader p.note')).toEqual([
    'This map has no agent "amp". It shows Codex.',
    'This map has no folder "api/gone". It shows api/, the nearest above.',
  ]);
});

test('keeps the cost mode, the tab and the theme through a reload', async () => {
  const page = await open('', { colorScheme: 'light' });
  await page.getByText('From the root, after a read there').click();
  await page.getByText(/^Findings \d+$/).click();
  await page.getByRole('button', { name: 'Switch between light and dark' }).click();
  await page.reload();
  expect(await page.evaluate(() => document.documentElement.dataset.theme)).toBe('dark');
  expect(await page.locator('.groups').isVisible()).toBe(true);
  await page.getByText('Cost map').click();
  expect(await page.getByLabel('From the root, after a read there').isChecked()).toBe(true);
});

test('names the costliest folder, never folds it away, and opens all of many files', async () => {
  const nested = (i) => [1, 2, 3].map((j) => [`p${i}/${j}/AGENTS.md`, `Rule ${i} ${j} of some length.\n`]);
  const page = await openOwn('many', {
    'agentbrief.json': '{ "agents": ["claude"] }',
    ...Object.fromEntries(Array.from({ length: 30 }, (_, i) => [[`p${i}/AGENTS.md`, 'Rule.\n'], ...nested(i)]).flat()),
    ...Object.fromEntries(Array.from({ length: 41 }, (_, i) => [`.claude/rules/r${i}.md`, `Always ${i}.\n`])),
    'z/AGENTS.md': numbered('Dear', 5),
  });
  expect(await textsOf(page, '.costliest')).toEqual(['Costliest: z/']);
  expect(await textsOf(page, '.costs .path')).toContain('z/');
  await page.getByRole('button', { name: 'Open all' }).click();
  expect(await page.locator('.part[open]').count()).toBe(41);
});

test('gives the line of a finding in a settings file, and the next step in an empty repository', async () => {
  const page = await openOwn(
    'settings',
    { 'CLAUDE.md': 'Rule.\n', '.claude/settings.json': '{\n\n,}' },
    '#tab=findings',
  );
  expect(await textsOf(page, '.result .path')).toContain('.claude/settings.json:3');
  expect(await textsOf(await openOwn('empty', {}), '.reader p.note')).toEqual([
    expect.stringContaining('agentbrief init'),
  ]);
});

test('clips no text at the width of a phone', async () => {
  const long = 'packages/a-long-name-for-a-package/and-a-longer-one-inside-it';
  const page = await openOwn(
    'phone',
    { 'AGENTS.md': 'Rule.\n', 'CLAUDE.md': '@AGENTS.md\n', [`${long}/AGENTS.md`]: 'Rule two.\n' },
    '',
    { viewport: { width: 340, height: 700 } },
  );
  const clipped = await page.evaluate(() =>
    [...document.querySelectorAll('span, th, h2, p')]
      .filter((node) => node.checkVisibility({ visibilityProperty: true }) && node.textContent)
      .filter((node) => node.scrollWidth > node.clientWidth + 1 || node.getBoundingClientRect().right > innerWidth)
      .map((node) => node.textContent),
  );
  expect(clipped).toEqual([]);
});
