import * as z from 'zod';
import { addNote, type Occasion } from '../features/memory/add-note.js';
import { type CheckRequest, refuseToRun } from '../features/memory/checks.js';
import { STATUSES } from '../features/memory/format/checkpoint.js';
import { rememberDecision } from '../features/memory/remember.js';
import { addedNoteLines, savedCheckpointLines } from '../features/memory/report.js';
import { resumeLines } from '../features/memory/report-resume.js';
import { checkRequestOf } from '../features/memory/requests.js';
import { compareWithWorld, resultOf } from '../features/memory/resume.js';
import { saveCheckpoint } from '../features/memory/save-checkpoint.js';
import { Store } from '../features/memory/store.js';
import { createPaint } from '../text/paint.js';
import { openMachine } from '../workspace/open.js';
import { pathInside, type Setting, type Tool, tool } from './tool.js';

const PLAIN = createPaint(false);
const text = z.string().trim().min(1);
const texts = z.array(z.string()).optional();
const checks = z
  .array(z.strictObject({ command: z.string(), status: z.enum(['passed', 'failed', 'not-run']) }))
  .optional()
  .describe('Saved as your claim. Nothing is run.');

export const MEMORY_TOOLS: Tool[] = [
  tool({
    name: 'resume',
    description: 'The saved state of the open task, what has changed since, and its next step.',
    input: z.strictObject({ name: text.optional().describe("A checkpoint's name. Default: this branch's task.") }),
    isReadOnly: true,
    run: ({ name }, setting): string =>
      resumeLines(resultOf(compareWithWorld(storeOf(setting), { name })), PLAIN, new Date()).join('\n'),
  }),
  tool({
    name: 'note',
    description: 'Add finished work to the journal.',
    input: z.strictObject({
      title: text,
      result: text.describe('What is now true.'),
      next: text.describe('The one next step.'),
      decisions: texts,
      notTouched: texts,
      blockers: texts,
      checks,
    }),
    isReadOnly: false,
    async run(fields, setting): Promise<string> {
      const note = await addNote(storeOf(setting), { ...fields, ...claimsIn(fields) }, occasionOf(setting));
      return withWarnings(addedNoteLines(note, PLAIN), note);
    },
  }),
  tool({
    name: 'checkpoint',
    description:
      'Save or update an unfinished task for a later session. A new one needs goal and next. Texts replace, lists add.',
    input: z.strictObject({
      name: text,
      goal: text.optional(),
      next: text.optional().describe('The one next step.'),
      status: z.enum(STATUSES).optional(),
      state: text.optional(),
      rollback: text.optional(),
      done: texts,
      boundaries: texts.describe('What must not be done.'),
      sources: texts,
      files: texts.describe('Further files in play.'),
      checks,
    }),
    isReadOnly: false,
    async run(fields, setting): Promise<string> {
      const files = fields.files?.map((file) => pathInside(setting.session, file));
      const saved = await saveCheckpoint(
        storeOf(setting),
        { ...fields, ...claimsIn(fields), files },
        occasionOf(setting),
      );
      return withWarnings(savedCheckpointLines(saved, PLAIN), saved);
    },
  }),
  tool({
    name: 'remember',
    description: 'Add a lasting decision to the nearest AGENTS.md, for every later session.',
    input: z.strictObject({ decision: text, folder: z.string().optional().describe('The folder that it is about.') }),
    isReadOnly: false,
    run({ decision, folder }, setting): string {
      const cwd = folder === undefined ? setting.cwd : pathInside(setting.session, folder);
      const outcome = rememberDecision(storeOf(setting), cwd, decision, setting.agents);
      const line = outcome.written
        ? `Added to ${outcome.path}: ${outcome.decision}`
        : `${outcome.path} already says that.`;
      return withWarnings([line], outcome);
    },
  }),
];

function storeOf({ cwd, user }: Setting): Store {
  return new Store(openMachine(cwd, user), cwd);
}

function occasionOf({ cwd }: Setting): Occasion {
  return { cwd, now: new Date(), run: refuseToRun };
}

function claimsIn(fields: { checks?: z.infer<typeof checks> }): Required<CheckRequest> {
  return checkRequestOf({ checks: fields.checks });
}

function withWarnings(lines: readonly string[], { warnings }: { warnings: string[] }): string {
  return [...lines, ...warnings.map((warning) => `warning: ${warning}`)].join('\n');
}
