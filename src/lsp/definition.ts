import type { InstructionFile } from '../agents/instruction-files.js';
import { tasksNamedBy } from '../references/commands/definitions.js';
import type { CommandMention } from '../references/commands/mentions.js';
import { RUNNER_BY_PROGRAM } from '../references/commands/runners.js';
import { referencesOf } from '../references/extract.js';
import { Resolver } from '../references/paths/resolver.js';
import type { Project } from '../rules/project.js';
import { splitLines } from '../text/lines.js';
import { resolvePath, spellingsOf, upwardFrom } from '../workspace/paths.js';
import type { Workspace } from '../workspace/workspace.js';
import { globsOf, importsOf } from './links.js';
import { spanAt } from './positions.js';

const MAX_TARGETS = 50;

export interface Target {
  /** From the repository root. */
  path: string;
  line: number;
}

/** Where the glob, import, path or script at an offset leads. */
export function definitionsAt(project: Project, file: InstructionFile, offset: number): Target[] {
  const { workspace } = project;
  const { paths, commands } = referencesOf(file.document);
  const resolver = new Resolver(workspace, file);
  const mention = spanAt(paths, offset);
  const target = spanAt(importsOf(workspace, file), offset)?.target ?? (mention && resolver.resolve(mention)?.path);
  const files =
    spanAt(globsOf(project, file), offset)?.matches() ?? (target === undefined ? [] : filesAt(workspace, target));
  if (files.length > 0) {
    const line = Number(
      (mention && /^(?::|#L)(\d+)/.exec(file.document.text.slice(mention.end, mention.end + 12))?.[1]) ?? 1,
    );
    return files.slice(0, MAX_TARGETS).map((path) => ({ path, line: Math.max(1, line) }));
  }
  const command = spanAt(commands, offset);
  return command ? scriptsOf(workspace, command, [...resolver.homes, ...resolver.foldersNear(command.block)]) : [];
}

// An editor cannot open a folder, so it is offered the files in it.
function filesAt({ index }: Workspace, path: string): string[] {
  return index.hasFolder(path) ? index.entriesOf(path).filter((entry) => index.hasFile(entry)) : [path];
}

function scriptsOf(workspace: Workspace, command: CommandMention, homes: readonly string[]): Target[] {
  const runner = RUNNER_BY_PROGRAM.get(command.program);
  return tasksNamedBy(workspace, command).flatMap(({ name, directory }) => {
    const moves = [...command.moves, ...(directory === undefined ? [] : [directory])];
    const tasks = homes
      .map((home) => moves.reduce(resolvePath, home))
      .filter((folder) => workspace.index.hasFolder(folder))
      .flatMap(upwardFrom)
      .map((folder) => runner?.tasksIn(workspace, folder))
      .find((each) => each?.names.has(name));
    return tasks ? { path: tasks.manifest, line: lineOfTask(workspace, tasks.manifest, name) } : [];
  });
}

// Every kind of manifest defines a task as a key, a rule or a table, which a dependency of that name may precede.
function lineOfTask(workspace: Workspace, manifest: string, name: string): number {
  const lines = splitLines(workspace.read(workspace.absolute(manifest))?.decoded.text ?? '');
  const definition = new RegExp(
    `(?:^[\\s@]*|[{,]\\s*|\\[tasks\\.)["']?${spellingsOf(name)}(?:["']?\\s*[:=\\]]| [^:]*:)`,
  );
  const table = lines.findIndex((line) => /^[\s{[]*"?(?:\w+\.)*(?:scripts|tasks)\b/.test(line));
  return (
    Math.max(
      0,
      lines.findIndex((line, i) => i >= table && definition.test(line)),
    ) + 1
  );
}
