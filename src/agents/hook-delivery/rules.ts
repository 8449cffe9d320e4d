// The scoped rules of a folder, in every agent's format, for a reader that has none of its own.
import { frontMatterOf } from '../../document/front-matter.js';
import { globMatcher, type Matcher } from '../../workspace/glob.js';
import { childOf, isInside, nameOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { bodyOf } from '../common/rule-format.js';
import { below } from '../common/scoped.js';
import type { AgentId } from '../ids.js';
import type { ScopedRule } from '../model.js';
import type { scopeOf } from '../rule-scope.js';

/** Where the rules are, and how to tell when each loads. */
export interface RuleFormats {
  places: readonly { owner: AgentId; folder: string; suffix: string }[];
  scopeOf: typeof scopeOf;
}

export interface FoundRule extends ScopedRule {
  body: string;
  /** The same for the rules of one folder that have the same text, of which only one is sent. */
  key: string;
}

const COPY_MARK = /^# agentbrief: copy of (.+) \([\da-f-]+\)/m;

/** A file that lies in the repository, also by its real path, and is text. */
export function textFileAt(workspace: Workspace, path: string): SourceFile | undefined {
  const file = isInside(workspace.resolve(path).real, workspace.root) ? workspace.read(path) : undefined;
  return file && !file.decoded.text.includes('\0') ? file : undefined;
}

/** A rule that is always on counts below the root, where its folder is its scope. In the root it belongs in AGENTS.md. */
export function rulesIn(workspace: Workspace, folder: string, formats: RuleFormats): FoundRule[] {
  const isOutside = (path: string): boolean => !isInside(workspace.resolve(path).real, workspace.root);
  const keys = new Map<string, string>();
  return formats.places.flatMap(({ owner, folder: name, suffix }) => {
    const top = childOf(folder, name);
    if (isOutside(top)) return [];
    const paths = walk(workspace, top, { followLinks: true, sorted: true, skip: (_, path) => isOutside(path) });
    return paths.flatMap((path): FoundRule[] => {
      const file = path.endsWith(suffix) && !isForOwnerOnly(path, owner) ? textFileAt(workspace, path) : undefined;
      if (!file) return [];
      const body = bodyOf(file).trim();
      const head = headOf(file.decoded.text);
      const source = COPY_MARK.exec(head)?.[1];
      if (body === '' || (source !== undefined && workspace.isFile(workspace.absolute(source)))) return [];
      const scope = formats.scopeOf(owner, head);
      const isAlwaysOn = scope?.loads === 'always' && folder !== workspace.root;
      if (scope?.loads !== 'match' && !isAlwaysOn) return [];
      const wording = body.replaceAll('\r', '');
      const key = keys.get(wording) ?? file.real;
      keys.set(wording, key);
      return [{ path, file, body, key, ...matchersOf(folder, isAlwaysOn ? ['**'] : scope.globs) }];
    });
  });
}

/** How many lines of a file stand before a text that is its end, but for white space. */
export function linesBefore({ decoded: { text } }: SourceFile, end: string): number {
  return text.slice(0, text.lastIndexOf(end)).split('\n').length - 1;
}

function isForOwnerOnly(path: string, owner: AgentId): boolean {
  return new RegExp(`^(?:readme|${owner}(?:[-_](?:rules?|only|specific|agent|cloud|code|cli))*)\\.`, 'i').test(
    nameOf(path),
  );
}

/** All that any format can take for front matter. Rules that share it share one parse. */
function headOf(text: string): string {
  return text.slice(0, frontMatterOf(text)?.bodyOffset ?? (text.trimStart().startsWith('---') ? undefined : 0));
}

/** The last pattern that matches decides, so a negation takes away from those before it. */
function matchersOf(folder: string, globs: readonly string[]): Pick<ScopedRule, 'patterns' | 'matches'> {
  const all = globs.map((text) => ({ text, matches: below(folder, lazyMatcher(text.replace(/^!?(?:\.?\/)?/, ''))) }));
  return {
    patterns: all.filter(({ text }) => !text.startsWith('!')),
    matches: (path) => all.findLast(({ matches }) => matches(path))?.text.startsWith('!') === false,
  };
}

// A pattern's literal start and end settle most paths, and all for "src/**" or "**/*.ts", without compiling it.
function lazyMatcher(glob: string): Matcher {
  const [start = '', end = ''] = [/^[\w-]*\/?/.exec(glob)?.[0], /[\w.-]*$/.exec(glob)?.[0]];
  let matches: Matcher | undefined;
  return (path) => {
    if (!path.startsWith(start) || !path.endsWith(end)) return false;
    if (glob === `${start}**/*${end}` && !/[^/]$/.test(start)) return true;
    if (glob === `${start}**` && start.endsWith('/')) return true;
    matches ??= globMatcher(glob);
    return matches(path);
  };
}
