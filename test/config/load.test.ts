import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { configOf, isIgnoredBy } from '../../src/config/load.js';
import { configSchemaFor } from '../../src/config/schema.js';
import { check } from '../../src/library.js';
import { RULE_IDS } from '../../src/rules/list.js';
import { AgentbriefError } from '../../src/text/errors.js';
import { openRepository } from '../../src/workspace/open.js';
import { runCli } from '../support/cli.js';
import { repository, type Tree } from '../support/tree.js';

const SAMPLE = readFileSync('test/samples/config-v1/agentbrief.json', 'utf8');
const load = (content: Tree[string], name = 'agentbrief.json') =>
  configOf(openRepository(repository({ [name]: content })));

describe('a config saved by version 1', () => {
  test.each([
    ['as it is', SAMPLE],
    ['with CRLF', SAMPLE.replaceAll('\n', '\r\n')],
    ['with a byte order mark', `\ufeff${SAMPLE}`],
    ['as UTF-16', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le')],
    ['with comments and a trailing comma', `// ours\n${SAMPLE.replace('4000', '4000, /* tokens */')}`],
  ])('opens %s', (_, content) => {
    expect(load(content)).toMatchObject({
      agents: ['codex', 'claude'],
      rules: { 'stale-path': 'warning', 'too-long': 'off' },
      ignore: ['vendor/', 'test/fixtures/**'],
      budgets: { codex: 4000 },
    });
  });
});

test.each([
  ['{\n"agnets": []}', ':2: unknown key "agnets"; did you mean "agents"?'],
  ['{"colour": true}', 'unknown key "colour"; choose from version, agents, rules, ignore, budgets'],
  ['{"rules": {\n\n"stale-paths": "off"}}', ':3: unknown rule "stale-paths" in "rules"; did you mean "stale-path"?'],
  ['{"rules": {"spelling": "off"}}', 'unknown rule "spelling" in "rules"; run "agentbrief explain" for the list'],
  ['{"rules": {"vague": "warn"}}', 'unknown level "warn" in "rules.vague"; did you mean "warning"?'],
  ['{"rules": {"vague": false}}', 'unknown level false in "rules.vague"; choose from error, warning, hint, off'],
  ['{"agents": ["claude-code"]}', 'unknown agent "claude-code" in "agents"; did you mean "claude"?'],
  ['{"agents": ["Codex"]}', 'did you mean "codex"?'],
  ['{"agents": "codex"}', '"agents" must be a list'],
  ['{"ignore": [1]}', 'each item of "ignore" must be text'],
  ['{"budgets": {"codx": 1}}', 'unknown agent "codx" in "budgets"; did you mean "codex"?'],
  ['{"budgets": {"codex": "4k"}}', '"budgets.codex" must be a number'],
  ['{"budgets": {"codex": 0}}', '"budgets.codex" must be more than 0'],
  ['{"version": "1"}', '"version" must be 1, not "1"'],
  ['{"later": 1, "version": 2}', 'format version 2, and this agentbrief reads up to 1; update agentbrief'],
  ['{\n"agents": [codex]}', ':2: not valid JSON: invalid symbol at codex'],
  ['{\n<<<<<<< HEAD\n}', ':2: it holds a merge conflict'],
  ['\n', 'it is empty'],
  ['[]', 'it must hold an object'],
])('%j is refused with its cause', (content, cause) => {
  expect(() => check({ cwd: repository({ 'agentbrief.json': content }) })).toThrow(cause);
});

test.each(['AgentBrief.json', '.agentbrief.json', 'agentbrief.jsonc', 'agentbrief.json.txt'])(
  'a config saved as %s is not passed over in silence',
  (name) => expect(() => load('{}', name)).toThrow('rename it to agentbrief.json'),
);

test('any JSON gives a config or a one-line error', () => {
  const workspace = openRepository(repository({}));
  const key = fc.constantFrom('agents', 'rules', 'ignore', 'budgets', 'version', 'memory', 'other');
  fc.assert(
    fc.property(fc.dictionary(key, fc.jsonValue({ maxDepth: 2 })), (value) => {
      const after = { kind: 'file', bytes: Buffer.from(JSON.stringify(value)) } as const;
      try {
        configOf(workspace.withEdits([{ path: 'agentbrief.json', before: { kind: 'absent' }, after }]));
      } catch (error) {
        expect(error).toBeInstanceOf(AgentbriefError);
        expect((error as Error).message).toMatch(/^agentbrief\.json:1: .+$/);
      }
    }),
  );
});

test('a broken config ends the command with one line and exit 2', () => {
  expect(runCli(repository({ 'agentbrief.json': '{"rule": {}}' }), [])).toEqual({
    status: 2,
    stdout: '',
    stderr: 'agentbrief: agentbrief.json:1: unknown key "rule"; did you mean "rules"?\n',
  });
});

test.each([
  [['vendor'], 'a/vendor/AGENTS.md', true],
  [['./vendor/'], 'vendor/AGENTS.md', true],
  [['./vendor/'], 'a/vendor/AGENTS.md', false],
  [['test\\fixtures\\**'], 'test/fixtures/a/AGENTS.md', true],
  [['apps/*', '!apps/web'], 'apps/web/AGENTS.md', false],
  [['app/\\[id\\]'], 'app/[id]/AGENTS.md', true],
])('ignore %j on %s is %s', (ignore, file, expected) => {
  expect(isIgnoredBy({ ignore }, file)).toBe(expected);
});

describe('the shipped JSON Schema', () => {
  const shipped = JSON.parse(readFileSync('schema/agentbrief.schema.json', 'utf8'));

  test('is what "node scripts/write-schema.mjs" would write now', () => {
    expect(shipped).toEqual(z.toJSONSchema(configSchemaFor(RULE_IDS), { target: 'draft-7', io: 'input' }));
  });

  test('accepts the sample and refuses a wrong rule', () => {
    const isValid = new Ajv().compile(shipped);
    expect(isValid(JSON.parse(SAMPLE))).toBe(true);
    expect(isValid({ rules: { nonsense: 'off' } })).toBe(false);
  });
});
