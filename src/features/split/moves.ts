import * as z from 'zod';
import type { InstructionFile } from '../../agents/instruction-files.js';
import type { Document } from '../../document/document.js';
import type { Span } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';

const name = z
  .string()
  .regex(/^[a-z0-9]+(?:-[a-z0-9]+)*$/, 'use lower-case letters, digits and single dashes')
  .max(64);

const destinationSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('folder'), folder: z.string().min(1) }),
  z.strictObject({ kind: z.literal('rule'), name, patterns: z.array(z.string().regex(/^[^\r\n]+$/)).min(1) }),
  z.strictObject({ kind: z.literal('skill'), name, description: z.string().min(1).max(1024) }),
  /** `when` ends the line that is left behind: "Read the page when …". */
  z.strictObject({ kind: z.literal('page'), name, when: z.string().regex(/^[^\r\n]+$/) }),
]);

const lines = z.tuple([z.int().positive(), z.int().positive()]);
const sourceSchema = z.strictObject({ path: z.string(), sha256: z.string() });

const moveSchema = z.strictObject({
  /** One of the plan's `others`. By default its source. */
  file: z.string().optional(),
  /** The first and the last. Where one move lies within another, the inner one wins. */
  lines,
  /** Those among them that stay. */
  keep: z.array(lines).optional(),
  title: z.string().default(''),
  to: destinationSchema,
  evidence: z.array(z.string()).default([]),
});

/** The saved form of a split, which a person or an agent may correct before it is applied. */
export const splitPlanSchema = z.object({
  version: z.literal(1),
  source: sourceSchema,
  others: z.array(sourceSchema).optional(),
  moves: z.array(moveSchema),
});

export type Destination = z.infer<typeof destinationSchema>;
export type Move = z.infer<typeof moveSchema>;
export type SplitPlan = z.infer<typeof splitPlanSchema>;

export type LineRange = Move['lines'];

/** The moves out of one file. */
export interface Split {
  source: InstructionFile;
  moves: Move[];
}

/** From its first line to the last that holds text. */
export function linesOf({ text, lines }: Document, { start, end }: Span): LineRange {
  const last = start + Math.max(text.slice(start, end).trimEnd().length - 1, 0);
  return [lines.positionAt(start).line, lines.positionAt(last).line];
}

export function spanOfLines({ lines }: Document, [first, last]: LineRange): Span {
  return { start: lines.startOf(first), end: lines.startOf(last + 1) };
}

export function skillFor(title: string, line: number): Destination {
  const description = `${title.replace(/\s+/g, ' ').slice(0, 300)}: the steps to follow in this repository. Use when asked to do that.`;
  return { kind: 'skill', name: nameFrom(title.replace(/^(?:how )?to /i, ''), `procedure-${line}`), description };
}

/** A name for a rule, a skill or a page. A title without Latin letters gives `fallback`. */
export function nameFrom(title: string, fallback: string): string {
  const words =
    maskSecrets(title)
      .replaceAll('[masked]', ' ')
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.slice(0, 6).join('-').slice(0, 60).replace(/-$/, '') || fallback;
}
