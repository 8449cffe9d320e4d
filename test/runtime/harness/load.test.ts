import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  AgentbriefError,
  type ContextWarning,
  createAgentsSession,
  loadAgentsContext,
} from '../../../src/runtime/harness/index.js';
import { GITHUB_TOKEN } from '../../support/keys.js';
import { repository, temporaryFolder, writeTree } from '../../support/tree.js';

const section = (path: string, text: string) => `\n\n# Project context (from ${path})\n\n${text}`;
const NESTED = { 'AGENTS.md': 'root\n', 'a/AGENTS.md': 'a\n', 'a/b/c/AGENTS.md': 'c\n', 'z/AGENTS.md': 'z\n' };

test('gives the heading and the text, or nothing', () => {
  const cwd = repository(NESTED);
  expect(loadAgentsContext({ cwd })).toBe('\n\n# Project context (from AGENTS.md)\n\nroot\n');
  expect(loadAgentsContext({ cwd: `${cwd}/a` })).toBe(section('AGENTS.md', 'a\n'));
  expect(loadAgentsContext({ cwd: `${cwd}/a/b` })).toBe('');
});

test('walks from the repository root down, and never from above it', () => {
  const root = repository({ ...NESTED, '../AGENTS.md': 'above\n' });
  expect(loadAgentsContext({ cwd: `${root}/a/b/c`, walkUp: true })).toBe(
    section('AGENTS.md', 'root\n') + section('a/AGENTS.md', 'a\n') + section('a/b/c/AGENTS.md', 'c\n'),
  );
  const plain = writeTree(temporaryFolder(), NESTED);
  expect(loadAgentsContext({ cwd: `${plain}/a`, walkUp: true })).toBe(section('AGENTS.md', 'a\n'));
});

test('takes the first name that exists in each folder, and a linked file once', () => {
  const root = repository({
    'AGENTS.md': 'root\n',
    '.bot/rules.md': 'hidden\n',
    'a/.bot/rules.md': 'a\n',
    'a/b/AGENTS.md': { symlink: '../../AGENTS.md' },
  });
  expect(loadAgentsContext({ cwd: `${root}/a/b`, walkUp: true, fileNames: ['AGENTS.md', '.bot/rules.md'] })).toBe(
    section('AGENTS.md', 'root\n') + section('a/.bot/rules.md', 'a\n'),
  );
});

test.each([
  ['CRLF', 'café\r\nb\r\n'],
  ['a byte order mark', '\ufeffcafé\nb\n'],
  ['UTF-16', Buffer.from('\ufeffcafé\r\nb\r\n', 'utf16le')],
])('a file saved with %s gives the same bytes', (_, saved) => {
  expect(loadAgentsContext({ cwd: repository({ 'AGENTS.md': saved }) })).toBe(section('AGENTS.md', 'café\nb\n'));
});

describe('a budget', () => {
  test('is shared outermost first, and both the model and the caller are told', () => {
    const root = repository({ 'AGENTS.md': 'one\n', 'a/AGENTS.md': 'two\nthree\n', 'a/b/AGENTS.md': 'four\n' });
    const told: ContextWarning[] = [];
    const prompt = loadAgentsContext({
      cwd: `${root}/a/b`,
      walkUp: true,
      maxBytes: 10,
      onWarning: (w) => told.push(w),
    });
    expect(prompt).toContain('two\n\n[a/AGENTS.md is truncated to fit a budget: 6 bytes from line 2 on are left out.');
    expect(prompt).toContain('[a/b/AGENTS.md is truncated');
    expect(prompt).not.toMatch(/three|four/);
    expect(told.map(({ kind, path, line }) => `${kind} ${path}:${line}`)).toEqual([
      'truncated a/AGENTS.md:2',
      'truncated a/b/AGENTS.md:1',
    ]);
  });

  test('keeps as many whole lines as fit', () => {
    const cwd = repository({});
    const line = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '語', '🙂') }).map((text) => `${text}\n`);
    fc.assert(
      fc.property(fc.array(line), fc.nat(80), (lines, maxBytes) => {
        writeFileSync(`${cwd}/AGENTS.md`, lines.join(''));
        const fitting = lines.filter((_, i) => Buffer.byteLength(lines.slice(0, i + 1).join('')) <= maxBytes);
        const { prompt, files } = createAgentsSession({ cwd, maxBytes });
        expect(prompt.split('\n[AGENTS.md is truncated')[0]).toBe(section('AGENTS.md', fitting.join('')));
        expect(files[0]?.truncated?.line).toBe(fitting.length < lines.length ? fitting.length + 1 : undefined);
      }),
    );
  });
});

test('masks secrets unless told not to', () => {
  const cwd = repository({ 'AGENTS.md': `TOKEN=${GITHUB_TOKEN}\n` });
  expect(loadAgentsContext({ cwd })).toBe(section('AGENTS.md', 'TOKEN=[masked]\n'));
  expect(loadAgentsContext({ cwd, maskSecrets: false })).toContain(GITHUB_TOKEN);
});

describe('a file that exists and cannot be read is an error', () => {
  test.each([
    ['it is a folder', { 'AGENTS.md/': '' }],
    ['it is a link to nothing', { 'AGENTS.md': { symlink: 'gone.md' } }],
    ['its links form a loop', { 'AGENTS.md': { symlink: 'AGENTS.md' } }],
    ['it is not text', { 'AGENTS.md': Buffer.from([0x89, 0x50, 0, 1, 2]) }],
  ])('%s', (cause, tree) => {
    expect(() => loadAgentsContext({ cwd: repository(tree) })).toThrow(
      new AgentbriefError(`cannot read AGENTS.md: ${cause}`),
    );
  });

  test.skipIf(process.platform === 'win32')('a pipe, without waiting on it', () => {
    const cwd = repository({});
    execFileSync('mkfifo', [`${cwd}/AGENTS.md`]);
    expect(() => loadAgentsContext({ cwd })).toThrow('it is not a regular file');
  });

  test.skipIf(!process.getuid?.())('no permission, for the file or its folder', () => {
    const cwd = repository(NESTED);
    chmodSync(`${cwd}/AGENTS.md`, 0);
    expect(() => loadAgentsContext({ cwd })).toThrow('cannot read AGENTS.md: permission denied');
    chmodSync(`${cwd}/z`, 0);
    expect(() => loadAgentsContext({ cwd: `${cwd}/z` })).toThrow('permission denied');
    chmodSync(`${cwd}/z`, 0o700);
  });
});

test.each([
  [{ walkup: true }, 'did you mean walkUp?'],
  [{ maxBytes: Number.NaN }, 'maxBytes must be a number'],
  [{ fileNames: 'AGENTS.md' }, 'fileNames must be a list'],
  [{ fileNames: ['../AGENTS.md'] }, 'fileNames must be a list'],
  [{ cwd: 'no-such-folder' }, 'cannot open the folder no-such-folder'],
  ['.', 'the options must be an object'],
])('refuses the options %j', (options, message) => {
  expect(() => loadAgentsContext(options as never)).toThrow(message);
});
