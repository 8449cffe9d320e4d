import * as z from 'zod';
import { checkText } from '../features/check/report.js';
import { verdictOf } from '../features/check/verdict.js';
import { textsApplyingTo } from '../features/context/applying.js';
import { teamToShow } from '../features/context/launch.js';
import { whyText } from '../features/why/report.js';
import { explainWhy } from '../features/why/why.js';
import { AgentbriefError } from '../text/errors.js';
import { createPaint } from '../text/paint.js';
import { pathInside, type Tool, tool } from './tool.js';

const MAX_FILES = 200;

export const INSTRUCTION_TOOLS: Tool[] = [
  tool({
    name: 'instructions',
    description:
      "The repository's instructions that apply to these files: root, nested and scoped rules. Call it before you change files in a new folder.",
    input: z.strictObject({
      files: z
        .array(z.string().min(1))
        .max(MAX_FILES)
        .describe('Paths from the repository root. They need not exist yet.'),
    }),
    isReadOnly: true,
    run({ files }, { session }): string {
      const texts = textsApplyingTo(
        session.workspace,
        files.map((file) => pathInside(session, file)),
      );
      const blocks = texts.map(({ path, text }) => `==> ${path} <==\n${text}`);
      return blocks.join('\n\n') || 'No instructions apply to these files.';
    },
  }),
  tool({
    name: 'check',
    description:
      'Find what is wrong in AGENTS.md and its relatives: stale paths, commands and names, and text that an agent cuts or skips.',
    input: z.strictObject({
      path: z.string().optional().describe('Only what matters in this folder or file.'),
      since: z.string().optional().describe('Only what is new since this git ref.'),
      all: z.boolean().optional().describe('List every finding, hints too.'),
    }),
    isReadOnly: true,
    run({ path = '', since, all }, { session }): string {
      const within = session.workspace.relative(pathInside(session, path));
      if (!session.workspace.index.has(within)) throw new AgentbriefError(`the repository has no ${within}`);
      return session.ask((project) =>
        checkText(verdictOf(project, { within, since }), { within, since, all, paint: createPaint(false) }),
      );
    },
  }),
  tool({
    name: 'why',
    description: 'Which coding agents get an instruction and when, or why not.',
    input: z.strictObject({
      query: z.string().trim().min(1).max(1000).describe('Words of the instruction, a FILE or FILE:LINE.'),
    }),
    isReadOnly: true,
    run({ query }, { session, cwd, agents }): string {
      const { workspace } = session;
      const team = teamToShow(workspace, agents);
      const result = explainWhy({ workspace, startFolder: cwd }, team.agents, query, (typed) =>
        pathInside(session, typed),
      );
      return whyText(result, createPaint(false));
    },
  }),
];
