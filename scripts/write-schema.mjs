#!/usr/bin/env node
// Writes schema/agentbrief.schema.json from src/config/schema.ts. Run it from the project's root.
import { execSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const TARGET = 'schema/agentbrief.schema.json';

const contents = `
  import { toJSONSchema } from 'zod';
  import { configSchemaFor } from './src/config/schema.ts';
  import { RULE_IDS } from './src/rules/list.ts';
  export default toJSONSchema(configSchemaFor(RULE_IDS), { target: 'draft-7', io: 'input' });
`;
const outfile = resolve('node_modules/.cache/agentbrief/schema.cjs');
await build({
  stdin: { contents, resolveDir: '.' },
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  define: { PACKAGE_VERSION: '""' },
  external: ['satteri'],
  outfile,
});
const { default: schema } = createRequire(outfile)(outfile);

mkdirSync('schema', { recursive: true });
writeFileSync(TARGET, `${JSON.stringify(schema, null, 2)}\n`);
execSync(`npx biome format --write ${TARGET}`, { stdio: 'inherit' });
