import * as z from 'zod';

export const memorySchema = z.strictObject({});
