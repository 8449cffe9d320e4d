// The bans that the instruction files state in their own words.
import { isSample } from '../../agents/catalog.js';
import { AGENT_IDS } from '../../agents/ids.js';
import { folderOf, type InstructionFile, instructionFilesOf } from '../../agents/instruction-files.js';
import { visit } from '../../document/markdown.js';
import { type Prohibition, prohibitionsOf } from '../../references/prose/prohibitions.js';
import { commandMatcher } from '../../runtime/hook/command-pattern.js';
import { effectsOfScript } from '../../runtime/hook/shell/shell.js';
import type { Guard } from '../../runtime/hook/store.js';
import { oncePer } from '../../text/collections.js';
import { Lines } from '../../text/lines.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface OwnRule {
  guard: Guard;
  file: InstructionFile;
  line: number;
}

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
 * A guard on a command holds in every folder and for every form of it. So it would break what the files ask for
 * elsewhere, as in "never run `pytest`; use `uv run pytest`", or where only one package bans the command.
 */
export function isAskedFor(workspace: Workspace, command: string, file: InstructionFile): boolean {
  const matches = commandMatcher(command);
  const [program = ''] = command.split(' ');
  const isUse = (line: string, other: InstructionFile): boolean =>
    line.includes(program) &&
    (line.trim() !== command || folderOf(other) !== folderOf(file)) &&
    effectsOfScript(line, workspace.root, workspace, () => undefined).runs.some(({ words }) => matches(words));
  const banning = new Set(
    ownRulesOf(workspace).flatMap((rule) => ('command' in rule.guard ? [rule.guard.command] : [])),
  );
  return filesOf(workspace).some((other) => {
    const isBannedHere = ownRulesOf(workspace).some((rule) => rule.file === other && matches(wordsOf(rule.guard)));
    return codeLinesOf(other).some((line) => !(isBannedHere && banning.has(line)) && isUse(line, other));
  });
}

function wordsOf(guard: Guard): string[] {
  return 'command' in guard ? guard.command.split(' ') : [];
}

const codeLinesOf = oncePer(({ document }: InstructionFile): string[] => {
  const lines: string[] = [];
  visit(document.tree, (node) => {
    if (node.type === 'inlineCode' || node.type === 'code') lines.push(...node.value.split('\n'));
    return true;
  });
  return lines;
});

function toGuard({ kind, subject, existingOnly }: Prohibition): Guard {
  return kind === 'command' ? { command: subject } : { path: subject, ...(existingOnly && { existingOnly }) };
}
