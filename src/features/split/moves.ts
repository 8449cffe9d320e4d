import * as z from 'zod';
import { maskSecrets } from '../../text/secrets.js';

const name = z
  .string()
  .regex(/^[a-z0-9]+(?:-[a-z0-9]+)*$/, 'use lower-case letters, digits and single dashes')
  .max(64);

const destinationSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('folder'), folder: z.string().min(1) }),
  z.strictObject({ kind: z.literal('rule'), name, patterns: z.array(z.string().regex(/^[^\r\n]+$/)).min(1) }),
  z.strictObject({ kind: z.literal('skill'), name, description: z.string().min(1).max(1024) }),
]);

const moveSchema = z.strictObject({
  /** The first and the last, in the source. Where one move lies within another, the inner one wins. */
  lines: z.tuple([z.int().positive(), z.int().positive()]),
  title: z.string().default(''),
  to: destinationSchema,
  evidence: z.array(z.string()).default([]),
});

/** The saved form of a split, which a person or an agent may correct before it is applied. */
export const splitPlanSchema = z.object({
  version: z.literal(1),
  source: z.strictObject({ path: z.string(), sha256: z.string() }),
  moves: z.array(moveSchema),
});

export type Destination = z.infer<typeof destinationSchema>;
export type Move = z.infer<typeof moveSchema>;
export type SplitPlan = z.infer<typeof splitPlanSchema>;

/** A name for a rule or a skill. A title without Latin letters gives `fallback`. */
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
