// Which instruction file states each guard.
import { catalogOf } from '../../agents/catalog.js';
import type { Draft } from '../../edit/draft.js';
import { toPathPattern } from '../../runtime/hook/path-pattern.js';
import { type Guard, isPathGuard } from '../../runtime/hook/store.js';
import { AgentbriefError } from '../../text/errors.js';
import { childOf, upwardFrom } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { hasRule, onlyRule, ruleOf, withoutRule, withRule } from './rule-text.js';

/** The files that hold a guard's rule. `split` or a person may have moved it since it was written. */
export function filesStating(workspace: Workspace, guard: Guard): string[] {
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
  for (const path of filesStating(draft.workspace, guard)) {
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

// A new AGENTS.md beside a CLAUDE.md would be hidden from one agent, and hide that file from another.
function nearestInstructions({ workspace }: Draft, folder: string): string {
  const candidates = ['AGENTS.md', 'CLAUDE.md'].flatMap((name) => upwardFrom(folder).map((at) => childOf(at, name)));
  return candidates.find((path) => workspace.isFile(workspace.absolute(path))) ?? 'AGENTS.md';
}
