// A rule's text and scope, carried from one agent's format and folder to another's.
import type { PortableRule, RuleFormat } from '../../../agents/descriptor.js';
import { frontMatterOf } from '../../../document/front-matter.js';
import { lineEndOf, withLineEnd } from '../../../text/lines.js';
import { childOf, parentOf, resolvePath } from '../../../workspace/paths.js';
import { SourceFile } from '../../../workspace/source.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { rebased } from '../own-text.js';
import { withoutMark } from './mark.js';

export type Scope = Omit<PortableRule, 'body'>;

/** A YAML comment, or else a quoted value, in which there is none. */
const REMARK = /"[^"\n]*"|'[^'\n]*'|(?<=[ \t])(#[^\r\n]*)/g;

const SAMPLES: Scope[] = (['always', 'match', 'request'] as const).map((loads) => ({
  loads,
  globs: ['a'],
  description: 'a',
}));

/** For the file at `to`. Only paths that lead somewhere are rewritten: many are written from the root. */
export function carried(workspace: Workspace, text: string, from: string, to: string): string {
  if (!/\][(:]|@|(?:src|href)=|`\.\.\//.test(text)) return text;
  const leadsSomewhere = (path: string): boolean =>
    workspace.exists(resolvePath(workspace.absolute(parentOf(from)), path)) ||
    (path.startsWith('../') && isIgnoredFile(workspace, resolvePath(parentOf(from), path)));
  return rebased(text, parentOf(from), parentOf(to), leadsSomewhere);
}

function isIgnoredFile(workspace: Workspace, path: string): boolean {
  return !path.startsWith('..') && path !== '' && workspace.isIgnored(path);
}

/** Agents disagree on where the patterns of a nested rule start, so its copies lie at the root. */
export function scopeFromRoot(scope: Scope, folder: string): Scope {
  if (folder === '' || scope.loads === 'request') return scope;
  const fromRoot = (glob: string): string =>
    glob.replace(/^(!?)(.*)/, (_, not, rest) => not + (rest.startsWith(`${folder}/`) ? rest : childOf(folder, rest)));
  return { ...scope, loads: 'match', globs: (scope.loads === 'always' ? ['**'] : scope.globs).map(fromRoot) };
}

/** The same text with other values for the keys that say when it loads. Nothing if the format cannot say so. */
export function withScope(text: string, format: RuleFormat, scope: Scope, path: string): string | undefined {
  const written = format.frontMatterOf(scope);
  if (written === undefined) return undefined;
  const { bodyOffset = 0 } = frontMatterOf(text) ?? {};
  const head = `---\n${written && `${written}\n`}${besideScope(text, format).join('')}---\n`;
  const result = withLineEnd(head, lineEndOf(text)) + text.slice(bodyOffset);
  const loads = scopeIn(result, format, path)?.loads;
  const matchesAll = scope.globs.some((glob) => /^\*\*(?:\/\*)?$/.test(glob));
  return loads === scope.loads || (loads === 'always' && matchesAll) ? result : undefined;
}

/** The keys and comments of a front matter, less the keys that say when it loads. */
function besideScope(text: string, format: RuleFormat): string[] {
  const keys = SAMPLES.flatMap((sample) => format.frontMatterOf(sample)?.match(/^\w+:/gm) ?? []);
  const blocks = (frontMatterOf(text)?.source ?? '').split(/^(?=[\w-]+:|#)/m);
  return blocks.flatMap((block) => {
    if (!keys.some((key) => block.startsWith(key))) return block;
    return [...block.matchAll(REMARK)].flatMap(([, remark]) =>
      remark && !/^\w+:\s*[|>]/.test(block) ? `${remark}\n` : [],
    );
  });
}

/** The lines that a person added to a rule's front matter, and that no other format or file has a place for. */
export function remarksIn(text: string, format: RuleFormat): string[] {
  const plain = withoutMark(typeof format.optOut === 'string' ? text.replace(format.optOut, '') : text);
  return besideScope(plain, format)
    .flatMap((block) => block.split(/\r?\n/))
    .filter((line) => line.trim() !== '');
}

export function scopeIn(text: string, format: RuleFormat, path: string): Scope | undefined {
  // A copy that is hidden from its format's own agent is there for another.
  const shown = typeof format.optOut === 'string' ? text.replace(format.optOut, '') : text;
  const rule = format.read(new SourceFile(`/${path}`, Buffer.from(shown)));
  return rule && { loads: rule.loads, globs: rule.globs, description: rule.description || undefined };
}

export function withBody(text: string, body: string): string {
  const at = frontMatterOf(text)?.bodyOffset ?? 0;
  const gap = /^(?:[ \t]*\r?\n)*/.exec(text.slice(at))?.[0] ?? '';
  return text.slice(0, at) + gap + withLineEnd(body, lineEndOf(text));
}

export function withHeaderLine(text: string, line: string): string {
  const header = frontMatterOf(text);
  if (!header || header.source.includes(line)) return text;
  const at = header.offset + header.source.length;
  return text.slice(0, at) + line + lineEndOf(text) + text.slice(at);
}
