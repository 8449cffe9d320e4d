import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasHook, hookFormatOf, hookFormatsOf } from '../../../src/agents/installed-hooks.js';
import { Draft } from '../../../src/edit/draft.js';
import { installHook, removeHook } from '../../../src/edit/hooks/install.js';
import { openRepository } from '../../../src/workspace/open.js';
import { repository, type Tree } from '../../support/tree.js';

const CLAUDE = '.claude/settings.json';
const [GUARD, NOTES] = ['before-tool', 'session-start'] as const;
const draftOf = (tree: Tree) => new Draft(openRepository(repository(tree)));

test.each(hookFormatsOf())('$agent takes both kinds of hook once, and gives each back', (agent) => {
  const draft = draftOf({});
  const present = () => [GUARD, NOTES].map((hook) => hasHook(draft.workspace, agent, hook));
  for (const hook of [GUARD, NOTES]) installHook(draft, agent, hook);
  const once = draft.edits;
  for (const hook of [GUARD, NOTES]) installHook(draft, agent, hook);
  expect(draft.edits).toEqual(once);
  expect(present()).toEqual([true, true]);
  removeHook(draft, agent, GUARD);
  expect(present()).toEqual([false, true]);
  removeHook(draft, agent, NOTES);
  expect(draft.edits).toEqual([]);
});

test('installing and removing gives back the same bytes', () => {
  const base = openRepository(repository({}));
  const list = fc.array(fc.constantFrom({ command: 'mine' }, { hooks: [{ command: 'mine' }] }), { maxLength: 2 });
  const hooks = fc.record(
    { PreToolUse: list, preToolUse: list, beforeShellExecution: list, Stop: list },
    { requiredKeys: [] },
  );
  const settings = fc.record({ version: fc.constant(1), hooks, env: fc.constant({}) }, { requiredKeys: [] });
  const places = fc.constantFrom(['claude', CLAUDE] as const, ['cursor', '.cursor/hooks.json'] as const);
  const layout = fc.tuple(fc.constantFrom(0, 2, '\t'), fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\n'));
  fc.assert(
    fc.property(places, settings, layout, ([id, path], fields, [indent, lineEnd, end]) => {
      const agent = hookFormatOf(id);
      const text = `${JSON.stringify(fields, null, indent)}${end}`.replaceAll('\n', lineEnd);
      const draft = new Draft(base);
      draft.writeText(path, text);
      const before = installHook(draft, agent, GUARD);
      expect(hasHook(draft.workspace, agent, GUARD)).toBe(true);
      removeHook(draft, agent, GUARD, { before });
      expect(draft.readText(path)).toBe(text);
    }),
    { numRuns: 300 },
  );
});

test.each([
  '{\n  "hooks": {\n    // off until Friday\n  }\n}\n',
  '{\n  "hooks": {\n    "BeforeTool": [\n      // { "hooks": [] }\n    ]\n  }\n}\n',
  '{\r\n  // first\r\n  "hooks": {} // last\r\n}\r\n',
  '// only this\n{}\n',
  '{\n  /* inside */\n}\n',
])('the comments of %j outlast the hook', (text) => {
  const [path, format] = ['.gemini/settings.json', hookFormatOf('gemini')];
  const draft = draftOf({ [path]: text });
  removeHook(draft, format, GUARD, { before: installHook(draft, format, GUARD) });
  expect(draft.readText(path)).toBe(text);
});

test('so does a comment that the user has put into our entry', () => {
  const [path, format] = ['.gemini/settings.json', hookFormatOf('gemini')];
  const draft = draftOf({});
  installHook(draft, format, GUARD);
  draft.writeText(path, (draft.readText(path) ?? '').replace('"matcher"', '// ask Ops\n"matcher"'));
  for (const change of [installHook, removeHook]) {
    draft.writeText(path, (draft.readText(path) ?? '').replace('20000', '10000'));
    change(draft, format, GUARD);
    expect(draft.readText(path)).toContain('// ask Ops');
  }
  expect(draft.readText(path)).not.toContain('guard.cjs');
});

test('an entry that each user has approved is not renewed while it works', () => {
  const hooks = {
    PreToolUse: [{ matcher: 'Bash|apply_patch', hooks: [{ command: 'node .agentbrief/guard.cjs codex' }] }],
  };
  const draft = draftOf({ '.codex/hooks.json': JSON.stringify({ hooks }) });
  installHook(draft, hookFormatOf('codex'), GUARD);
  expect(draft.edits).toEqual([]);
});

test('an earlier form is renewed in place, and a handler that the user put beside ours stays', () => {
  const [old, mine] = [{ command: 'node .agentbrief/guard.cjs' }, { command: 'mine' }];
  const entriesAfter = (entries: object[], change: typeof installHook | typeof removeHook) => {
    const draft = draftOf({ [CLAUDE]: JSON.stringify({ hooks: { PreToolUse: entries } }) });
    change(draft, hookFormatOf('claude'), GUARD);
    return JSON.parse(draft.readText(CLAUDE) ?? '').hooks.PreToolUse;
  };
  const renewed = expect.objectContaining({ matcher: expect.stringContaining('Bash') });
  expect(entriesAfter([{ hooks: [old] }, { hooks: [mine] }], installHook)).toEqual([renewed, { hooks: [mine] }]);
  expect(entriesAfter([{ hooks: [old, mine] }], installHook)).toEqual([{ hooks: [mine] }, renewed]);
  expect(entriesAfter([{ hooks: [old, mine] }], removeHook)).toEqual([{ hooks: [mine] }]);
});

test.each([
  ['{"model": "a",}', 'a trailing comma'],
  ['{"hooks": []}', '"hooks" must be an object'],
  ['{"hooks": {"PreToolUse": {}}}', 'must be a list'],
])('settings that read %s are refused', (text, cause) => {
  expect(() => installHook(draftOf({ [CLAUDE]: text }), hookFormatOf('claude'), GUARD)).toThrow(cause);
});
