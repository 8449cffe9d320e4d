#!/usr/bin/env node
// Writes schema/agentbrief.schema.json from src/config/schema.ts. Run it from the project's root.
import { execSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const TARGET = 'schema/agentbrief.schema.json';

const contents = `
  import { toJSONSchema } from 'zod';
  import { configSchema } from './src/config/schema.ts';
  export default toJSONSchema(configSchema, { target: 'draft-7', io: 'input' });
`;
const { outputFiles } = await build({
  stdin: { contents, resolveDir: '.' },
  bundle: true,
  format: 'esm',
  write: false,
});
const { default: schema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

mkdirSync('schema', { recursive: true });
writeFileSync(TARGET, `${JSON.stringify(schema, null, 2)}\n`);
execSync(`npx biome format --write ${TARGET}`, { stdio: 'inherit' });
