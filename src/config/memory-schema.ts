import * as z from 'zod';

const SECTION_KEYS = [
  'result',
  'changedFiles',
  'checks',
  'decisions',
  'notTouched',
  'blockers',
  'next',
  'date',
  'status',
  'goal',
  'state',
  'sources',
  'done',
  'boundaries',
  'rollback',
  'branch',
  'commit',
] as const;

export type SectionKey = (typeof SECTION_KEYS)[number];

const pathInRepository = z
  .string()
  .min(1)
  .regex(
    /^(?![/\\]|[A-Za-z]:)(?!(?:.*[/\\])?(?:\.\.|\.[Gg][Ii][Tt])(?:[/\\]|$))/,
    'it must stay inside the repository',
  );
const markdownFile = pathInRepository.regex(/\.md$/, 'it must end in .md');
const heading = z.string().regex(/^[^\r\n]*\p{L}[^\r\n]*$/u, 'it must be words on one line');

export const memorySchema = z.strictObject({
  notes: markdownFile.optional().describe('The journal. The default is SESSION_NOTES.md.'),
  checkpoints: pathInRepository
    .optional()
    .describe('The folder of checkpoints. The default is .agentbrief/checkpoints.'),
  headings: z
    .partialRecord(z.enum(SECTION_KEYS), z.union([heading, z.array(heading).min(1)]))
    .optional()
    .describe('Other headings for the sections of notes and checkpoints. All are read, and the first is written.'),
});

export type MemoryConfig = z.infer<typeof memorySchema>;
