// The bans that the instruction files state in their own words.
import { isSample } from '../../agents/catalog.js';
import { AGENT_IDS } from '../../agents/ids.js';
import { type InstructionFile, instructionFilesOf } from '../../agents/instruction-files.js';
import { spanOf, visit } from '../../document/markdown.js';
import { type Prohibition, prohibitionsOf } from '../../references/prose/prohibitions.js';
import { commandMatcher } from '../../runtime/hook/command-pattern.js';
import { effectsOfScript } from '../../runtime/hook/shell/shell.js';
import { type Guard, subjectOf } from '../../runtime/hook/store.js';
import { oncePer } from '../../text/collections.js';
import { Lines } from '../../text/lines.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface OwnRule {
  guard: Guard;
  file: InstructionFile;
  line: number;
}

const ASKS = /(?:^|\b(?:use|run|with|via|prefer)|:)\W*$/i;
const DENIES = /\b(?:never|not|no|avoid|instead of)\b|n['’]t\b|❌/i;

const filesOf = oncePer((workspace: Workspace) =>
  instructionFilesOf(workspace, AGENT_IDS).filter(({ agents, path }) => agents.length > 0 && !isSample(path)),
);

export const ownRulesOf: (workspace: Workspace) => OwnRule[] = oncePer((workspace) =>
  filesOf(workspace)
    .filter(({ kind, isOffered }) => kind !== 'skill' && !(kind === 'import' && isOffered))
    .flatMap((file) =>
      prohibitionsOf(workspace, file).map((prohibition) => ({
        guard: toGuard(prohibition),
        file,
        line: new Lines(file.document.text).positionAt(prohibition.start).line,
      })),
    ),
);

/**
 * Where the instructions ask for a call that a guard on this command would refuse. A guard holds in every folder and
 * under every wrapper, while a ban may be one package's, or go on with "use `uv run pytest`".
 */
export function conflictOf(workspace: Workspace, command: string): string | undefined {
  const matches = commandMatcher(command);
  const [program = ''] = command.split(' ');
  const isUse = (code: string): boolean =>
    code.includes(program) &&
    effectsOfScript(code, workspace.root, workspace, () => undefined).runs.some(({ words }) => matches(words));
  for (const file of filesOf(workspace)) {
    const isBan = (code: string): boolean =>
      ownRulesOf(workspace).some((rule) => rule.file === file && subjectOf(rule.guard) === code);
    const use = requestsIn(file).find(({ code }) => isUse(code) && !isBan(code));
    if (use) return `${file.path}:${use.line}`;
  }
  return undefined;
}

/** The lines of code blocks, and the code spans that a sentence tells its reader to run. */
const requestsIn = oncePer(({ document: { text, tree } }: InstructionFile) => {
  const requests: { code: string; line: number }[] = [];
  visit(tree, (node) => {
    if (node.type !== 'code' && node.type !== 'inlineCode') return true;
    const { start } = spanOf(node);
    const clause =
      text
        .slice(Math.max(0, start - 100), start)
        .split(/\n|[.;] | [-–—]+ /)
        .at(-1) ?? '';
    if (node.type === 'code' || (ASKS.test(clause) && !DENIES.test(clause))) {
      requests.push(...node.value.split('\n').map((code) => ({ code, line: node.position?.start.line ?? 1 })));
    }
    return false;
  });
  return requests;
});

function toGuard({ kind, subject, existingOnly }: Prohibition): Guard {
  return kind === 'command' ? { command: subject } : { path: subject, ...(existingOnly && { existingOnly }) };
}
