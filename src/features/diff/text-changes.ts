import type { DeliveryChange } from '../../agents/delivery-changes.js';
import type { AgentId } from '../../agents/ids.js';
import type { Skip } from '../../agents/model.js';
import { AGENTS } from '../../agents/registry.js';
import { surveyOf } from '../../agents/survey.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { groupBy, oncePer } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { TextChange } from './model.js';

/** The number of the first line with each wording. */
const lineNumbersOf = oncePer(
  (file: SourceFile) =>
    new Map(
      splitLines(file.utf8)
        .map((line, i) => [line.trim(), i + 1] as const)
        .reverse(),
    ),
);

/** Divides a change into the lines that somebody edited and those that stand in the file as they did. */
export function toTextChanges(
  before: Workspace,
  after: Workspace,
  agent: AgentId,
  { kind, path, lines, timing, startFolders }: DeliveryChange,
  tokensOf: (text: string) => number,
): TextChange[] {
  const [oldFile, file] = [before, after].map((workspace) => workspace.read(workspace.absolute(path)));
  const [was, is] = [oldFile && lineNumbersOf(oldFile), file && lineNumbersOf(file)];
  const isUntouched = oldFile !== undefined && oldFile.utf8 === file?.utf8;
  const own = kind === 'lost' || kind === 'undoubled' ? was : is;
  // What is left of a line that a budget cuts is no text that anybody wrote.
  const written = lines.filter((line) => own?.has(line));
  // What the front matter of a scoped rule does is told by the files that lose or gain the rule.
  const header = timing === 'read' && oldFile && file ? frontMatterLinesOf(own === was ? oldFile : file) : 0;
  const isBody = (line: string): boolean => (own?.get(line) ?? Number.POSITIVE_INFINITY) > header;
  const hasWholeLines = written.length > 0 || isCut(kind === 'lost' ? before : after, agent, path, startFolders);
  const isEdited = (line: string): boolean => !isUntouched && !(was?.has(line) && is?.has(line));

  return [...groupBy((hasWholeLines ? written : lines).filter(isBody), isEdited)].flatMap(
    ([edited, part]): TextChange[] => {
      const lacking = kind === 'lost' ? after : before;
      const hasCause = !edited && (kind === 'lost' || kind === 'gained');
      const skip = hasCause ? absenceOf(lacking, agent, path, startFolders[0] ?? '') : undefined;
      return [
        {
          kind,
          path,
          edited,
          line: (edited ? own : is)?.get(part[0]) ?? 1,
          lines: part.length,
          tokens: tokensOf(part.join('\n')),
          timing,
          startFolders: startFolders.map((folder) => folder || '.'),
          cause:
            skip?.message ?? (hasCause && kind === 'lost' ? `${agent} reads only ${AGENTS[agent].reads}` : undefined),
          mend: kind === 'lost' ? skip?.help : undefined,
        },
      ];
    },
  );
}

function frontMatterLinesOf({ decoded: { text } }: SourceFile): number {
  return splitLines(text.slice(0, frontMatterOf(text)?.bodyOffset ?? 0)).length - 1;
}

function isCut(workspace: Workspace, agent: AgentId, path: string, [folder = '']: readonly string[]): boolean {
  const { start } = surveyOf(workspace).traceFrom(agent, workspace.absolute(folder));
  return start.some(({ file, truncated }) => truncated && file.real === workspace.absolute(path));
}

function absenceOf(
  workspace: Workspace,
  agent: AgentId,
  path: string,
  folder: string,
): Pick<Skip, 'message' | 'help'> | undefined {
  const [real, startFolder] = [workspace.absolute(path), workspace.absolute(folder)];
  const { start, onTouch, skipped } = surveyOf(workspace).traceFrom(agent, startFolder);
  const load = [...start, ...onTouch].find(({ file }) => file.real === real);
  if (load) return load.truncated;
  return skipped.find((one) => workspace.resolve(one.path).real === real);
}
