// Which instruction file states each guard.
import { catalogOf } from '../../agents/catalog.js';
import { INSTRUCTION_NAMES } from '../../agents/names.js';
import type { Draft } from '../../edit/draft.js';
import { toPathPattern } from '../../runtime/hook/path-pattern.js';
import { type Guard, isPathGuard } from '../../runtime/hook/store.js';
import { unique } from '../../text/collections.js';
import { AgentbriefError } from '../../text/errors.js';
import { childOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { ownRulesOf } from './own-rules.js';
import { hasRule, onlyRule, ruleOf, withoutRule, withRule } from './rule-text.js';

/** The files that state a guard's rule, in our words or their own. */
export function filesStating(workspace: Workspace, guard: Guard): string[] {
  const saysSo = (other: Guard): boolean => ruleOf(other) === ruleOf({ ...guard, reason: undefined });
  const own = ownRulesOf(workspace).flatMap((rule) => (saysSo(rule.guard) ? [rule.file.path] : []));
  return unique([...filesWithOurRule(workspace, guard), ...own]);
}

/** `split` or a person may have moved it since it was written. */
function filesWithOurRule(workspace: Workspace, guard: Guard): string[] {
  const rule = ruleOf(guard);
  const paths = new Set(catalogOf(workspace).flatMap(({ path, kind }) => (kind === 'settings' ? [] : [path])));
  const files = [...paths].flatMap((path) => workspace.read(workspace.absolute(path)) ?? []);
  return [...new Set(files)]
    .filter(({ decoded: { text } }) => text.includes('Never') && mentions(text, rule) && hasRule(text, rule))
    .map(({ real }) => workspace.relative(real));
}

/** A command's rule goes to the root, because its guard holds in every folder. */
export function addRule(draft: Draft, guard: Guard): void {
  if (filesStating(draft.workspace, guard).length > 0) return;
  const path = nearestInstructions(draft, isPathGuard(guard) ? toPathPattern(guard.path).base : '');
  const [rule, before] = [ruleOf(guard), draft.readText(path)];
  if (before && hasRule(before, rule)) return;
  const text = before === undefined ? onlyRule(rule) : withRule(before, rule);
  if (!hasRule(text, rule)) {
    throw new AgentbriefError(
      `cannot add a rule to ${path}: it ends inside a code block or a comment; close that first`,
    );
  }
  draft.writeText(path, text);
}

export function removeRule(draft: Draft, guard: Guard): void {
  for (const path of filesWithOurRule(draft.workspace, guard)) {
    const before = draft.readText(path) ?? '';
    const text = withoutRule(before, ruleOf(guard));
    // In a file that was there but empty, blank lines stand above our heading.
    if (text === '' && before.startsWith('#')) draft.set(path, { kind: 'absent' });
    else draft.writeText(path, text);
  }
}

// Spares a large repository the parsing of every file.
function mentions(text: string, rule: string): boolean {
  return text.includes(/`[` ]*([^\s`]*)/.exec(rule)?.[1] ?? '');
}

// A new AGENTS.md beside an agent's own file would be hidden from one agent, and hide that file from another.
function nearestInstructions({ workspace }: Draft, folder: string): string {
  const candidates = INSTRUCTION_NAMES.filter((name) => /^[A-Z]+\.md$/.test(name)).flatMap((name) =>
    upwardFrom(folder).map((at) => childOf(at, name)),
  );
  return candidates.find((path) => workspace.isFile(workspace.absolute(path))) ?? 'AGENTS.md';
}
