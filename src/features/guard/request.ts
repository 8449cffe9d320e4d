// From what the user typed to a guard.
import { wordsOfCommand } from '../../runtime/hook/command-pattern.js';
import { escapeGlob } from '../../runtime/hook/path-pattern.js';
import { type Guard, subjectOf } from '../../runtime/hook/store.js';
import { AgentbriefError } from '../../text/errors.js';
import { findSecrets } from '../../text/secrets.js';
import { closest } from '../../text/words.js';
import { isTractable } from '../../workspace/glob.js';
import { childOf, isAbsolute, isInside, portable, relativePath, resolvePath } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

const MAX_LENGTH = 500;

export interface GuardRequest {
  path?: string[];
  command?: string[];
  reason?: string;
  existingOnly?: boolean;
  ci?: boolean;
}

export function toGuards(workspace: Workspace, cwd: string, request: GuardRequest): Guard[] {
  const { path = [], command = [], existingOnly, ci } = request;
  if (path.length + command.length === 0) {
    throw new AgentbriefError(
      'name what to guard with --path GLOB or --command "WORDS"; "agentbrief guard" suggests some',
    );
  }
  if (path.length === 0 && (existingOnly || ci)) {
    throw new AgentbriefError(`${ci ? '--ci' : '--existing-only'} is about files, so it needs --path`);
  }
  const reason = request.reason?.trim() ? checked('--reason', request.reason.replace(/\s+/g, ' ')) : undefined;
  return [
    ...path.map((typed) => ({ path: toGlob(workspace, cwd, typed), existingOnly, ci, reason })),
    ...command.map((typed) => ({ command: toCommand(typed), reason })),
  ];
}

/** The guards that the user names, each as it is listed or as it was typed when added. */
export function pickGuards(
  workspace: Workspace,
  cwd: string,
  guards: readonly Guard[],
  names: readonly string[],
): Guard[] {
  if (guards.length === 0) return [];
  const named = (subject: string): Guard[] => guards.filter((guard) => subjectOf(guard) === subject);
  return names.flatMap((name) => {
    const asListed = named(name.trim());
    const found = asListed.length > 0 ? asListed : named(toGlob(workspace, cwd, name));
    if (found.length > 0) return found;
    const guess = closest(name, guards.map(subjectOf));
    throw new AgentbriefError(
      `there is no guard "${name}"; ${guess ? `did you mean "${guess}"?` : 'see "agentbrief guard list"'}`,
    );
  });
}

/** A glob typed in `cwd`, as one from the root. A bare pattern such as *.lock applies at any depth. */
function toGlob(workspace: Workspace, cwd: string, typed: string): string {
  const { root } = workspace;
  const glob = portable(checked('--path', typed));
  if (glob.startsWith('!'))
    throw new AgentbriefError(`cannot guard "${glob}": a guard names what it covers, without "!"`);
  if (!isTractable(glob)) throw new AgentbriefError(`cannot guard "${glob}": its braces give too many patterns`);
  // As in .gitignore, "/gen" is the root's gen.
  const isAnchored = isAbsolute(glob) && !isInside(glob, root) && workspace.index.has(glob.split('/')[1] ?? '');
  const isBarePattern = /^[^/]*[*?][^/]*$/.test(glob) && glob !== '**';
  const absolute = isAnchored ? resolvePath(root, `.${glob}`) : resolvePath(cwd, isBarePattern ? `**/${glob}` : glob);
  if (!isInside(absolute, root)) throw new AgentbriefError(`cannot guard "${glob}": it lies outside the repository`);
  // Brackets in the name of something that exists, as in app/[id], are no pattern.
  let [literal, escaped] = [root, ''];
  for (const step of relativePath(root, absolute).split('/')) {
    literal = childOf(literal, step);
    escaped = childOf(escaped, workspace.exists(literal) ? escapeGlob(step) : step);
  }
  return workspace.isFolder(absolute) || /[^*]\/$/.test(glob) ? childOf(escaped, '**') : escaped;
}

function toCommand(typed: string): string {
  const command = checked('--command', typed).replace(/ {2,}(?=[^"']*$)/g, ' ');
  wordsOfCommand(command);
  return command;
}

function checked(flag: string, typed: string): string {
  const text = typed.trim();
  if (text === '') throw new AgentbriefError(`${flag} is empty; give it a value`);
  if (text.length > MAX_LENGTH)
    throw new AgentbriefError(`${flag} is over the limit of ${MAX_LENGTH} characters; shorten it`);
  if (/[\p{Cc}\u2028-\u202e\u2066-\u2069]/u.test(text)) {
    throw new AgentbriefError(`${flag} holds a line break or a control character; take it out`);
  }
  const [secret] = findSecrets(text);
  if (secret)
    throw new AgentbriefError(`${flag} holds a secret (${secret.kind}), and guards are committed; take it out`);
  return text;
}
