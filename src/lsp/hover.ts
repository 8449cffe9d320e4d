import { type Hover, MarkupKind } from 'vscode-languageserver';
import type { InstructionFile } from '../agents/instruction-files.js';
import { teamToShow } from '../features/context/launch.js';
import { answerFor } from '../features/why/answer.js';
import { whyText } from '../features/why/report.js';
import type { Project } from '../rules/project.js';
import { createPaint, forTerminal } from '../text/paint.js';
import { printableLine } from '../text/printable.js';
import { counted, formatNumber } from '../text/words.js';
import { type Glob, globsOf } from './links.js';
import { rangeIn, spanAt } from './positions.js';

const MAX_SHOWN_MATCHES = 10;

/** On a glob, what it matches. On any other line, which agents get it and when. */
export function hoverAt(project: Project, file: InstructionFile, path: string, offset: number): Hover {
  const glob = spanAt(globsOf(project, file), offset);
  if (glob) return { contents: verbatim(matchesText(glob)), range: rangeIn(file.document, glob) };
  const { workspace, team } = project;
  const { line } = file.document.lines.positionAt(offset);
  const launch = { workspace, startFolder: workspace.root };
  const subject = { path, file: file.source, line };
  const agents = teamToShow(workspace, team.agents).agents.map((agent) => answerFor(agent, launch, subject));
  return {
    contents: verbatim(whyText({ matches: [{ file: file.path, line, agents }], more: [] }, createPaint(false))),
  };
}

function matchesText({ text, matches }: Glob): string {
  const paths = matches();
  const more = paths.length - MAX_SHOWN_MATCHES;
  return [
    `${text} matches ${paths.length === 0 ? 'no file' : counted(paths.length, 'file')}`,
    ...paths.slice(0, MAX_SHOWN_MATCHES).map((path) => `  ${path}`),
    ...(more > 0 ? [`  and ${formatNumber(more)} more`] : []),
  ]
    .map(printableLine)
    .join('\n');
}

// In a code block with a longer fence than any in the text, names from the repository stay text.
function verbatim(text: string): Hover['contents'] {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return { kind: MarkupKind.Markdown, value: `${fence}text\n${forTerminal(text.trimEnd(), false)}\n${fence}` };
}
