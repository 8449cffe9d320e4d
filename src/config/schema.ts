import * as z from 'zod';
import { AGENT_IDS } from '../agents/ids.js';
import { memorySchema } from './memory-schema.js';

const level = z.enum(['error', 'warning', 'hint', 'off']);

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional().describe('The version of this format. Absent means 1.'),
  agents: z.array(z.enum(AGENT_IDS)).optional().describe('The agents that the team uses.'),
  rules: z.record(z.string(), level).optional(),
  ignore: z.array(z.string()).optional().describe('Files that get no findings, as .gitignore patterns.'),
  budgets: z
    .partialRecord(z.enum(AGENT_IDS), z.int().positive())
    .optional()
    .describe('The most tokens that each agent may be given at start.'),
  memory: memorySchema.optional(),
});

/** The whole schema, for those who know the rules. */
export function configSchemaFor(ruleIds: readonly string[]): z.ZodType {
  const rules = z.partialRecord(z.enum(ruleIds), level).optional();
  return configSchema.extend({ rules: rules.describe('The level of each rule, in place of its own.') });
}

export type Config = z.infer<typeof configSchema>;
