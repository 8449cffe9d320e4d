// What stands behind a "never": our guards, and the agents' own deny rules and hooks.

import { HOOK_SCRIPT, type HookFormat } from '../../agents/hook-format.js';
import { entriesIn, hookFormatsOf } from '../../agents/installed-hooks.js';
import type { Fields } from '../../document/data.js';
import { JSONC, parseJson } from '../../document/json.js';
import type { Prohibition } from '../../references/prose/prohibitions.js';
import { commandMatcher } from '../../runtime/hook/command-pattern.js';
import { guardMatcher } from '../../runtime/hook/path-pattern.js';
import { type Guard, isPathGuard, readStore } from '../../runtime/hook/store.js';
import { oncePer, remembered } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { childOf, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

type Covers = (prohibition: Prohibition) => boolean;

const SCRIPT = /[\w.-][\w./-]{0,200}\.(?:sh|bash|py|[cm]?[jt]s|ps1|rb)\b/g;
const MAX_SCRIPT_LENGTH = 100_000;

/**
 * Nobody can tell what a script refuses without running it, so a deny rule or hook counts once it names the subject.
 * That errs toward silence.
 */
export function isEnforced(workspace: Workspace, folder: string, prohibition: Prohibition): boolean {
  if (guardsOf(workspace).some((covers) => covers(prohibition))) return true;
  const rules = [...rulesIn(workspace, ''), ...(folder === '' ? [] : rulesIn(workspace, folder))];
  return rules.some((rule) => names(rule, prohibition));
}

// A damaged list may hold any guard; `guard list` says what is wrong with it.
const guardsOf = oncePer((workspace: Workspace): Covers[] => {
  try {
    return readStore(workspace).guards.map(coverageOf);
  } catch (error) {
    if (error instanceof AgentbriefError) return [(): boolean => true];
    throw error;
  }
});

function coverageOf(guard: Guard): Covers {
  if (isPathGuard(guard)) {
    const matches = guardMatcher(guard.path);
    return ({ kind, subject }) => kind === 'path' && (subject === guard.path || matches(subject));
  }
  const matches = commandMatcher(guard.command);
  return ({ kind, subject }) => kind === 'command' && matches(subject.split(' '));
}

function names(rule: string, { kind, subject }: Prohibition): boolean {
  const words = wordsIn(subject);
  const known = new Set(wordsIn(rule));
  if (wordsIn(subject.replace(/ -.*/, '')).every((word) => known.has(word))) return true;
  // A shorter rule is a wider one: "Bash(git push *)" covers "git push --force", and "Edit(gen/**)" all in gen.
  const [, tool = '', pattern = rule] = /^(\w+)\((.*)\)$/.exec(rule) ?? [];
  const isOfKind = tool === '' || /^(?:bash|shell)$/i.test(tool) === (kind === 'command');
  const own = wordsIn(pattern);
  return isOfKind && own.length > 0 && own.every((word) => words.includes(word));
}

function wordsIn(text: string): string[] {
  // In a hook's regular expression, "\s" and "\b" are no part of the next word.
  return text.replace(/\\+[sb]/g, ' ').match(/[\p{L}\p{N}_]+/gu) ?? [];
}

const rulesByFolder = oncePer((_: Workspace) => new Map<string, string[]>());

function rulesIn(workspace: Workspace, folder: string): string[] {
  return remembered(rulesByFolder(workspace), folder, () => {
    const read = (path: string): string =>
      workspace.read(workspace.absolute(resolvePath(folder, path)))?.decoded.text.slice(0, MAX_SCRIPT_LENGTH) ?? '';
    const formats = hookFormatsOf().map((format) => ({
      format,
      settings: format.teamRules.settings.map((path) => parseJson(read(path), JSONC).value ?? {}),
    }));
    const files = formats
      .flatMap(({ format }) => format.teamRules.folders)
      .flatMap((at) => [...workspace.index.childrenOf(childOf(folder, at))].map((name) => read(childOf(at, name))));
    const entries = formats.flatMap(({ format, settings }) => settings.flatMap((fields) => hooksIn(format, fields)));
    const hooks = [...entries, ...files].filter((hook) => !hook.includes(HOOK_SCRIPT));
    const denials = formats
      .flatMap(({ format, settings }) => settings.flatMap((fields) => format.teamRules.denialsIn?.(fields) ?? []))
      .filter((rule) => !rule.startsWith('Read('));
    // "$PROJECT_DIR/hooks/a.sh" is read without its variable.
    const scripts = hooks.flatMap((hook) => hook.replace(/\$\{?\w+\}?(?:\\?")?\//g, ' ').match(SCRIPT) ?? []);
    return [...denials, ...hooks, ...scripts.map(read)];
  });
}

function hooksIn({ file }: HookFormat, settings: Fields): string[] {
  const events = file.kind === 'shared' ? Object.keys(file.entries['before-tool']()) : [];
  return events.flatMap((name) => entriesIn(settings, name)).map((entry) => JSON.stringify(entry));
}
