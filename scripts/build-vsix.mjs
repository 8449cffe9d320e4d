// Packs the VS Code extension, with the built CLI inside, into agentbrief.vsix. Run it as "npm run vsix".
// The Markdown parser is native, so the file serves the system and processor on which it was built.
import { execSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';

const SOURCE = 'editors/vscode';
const STAGE = '.cache/vsix';
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const run = (command, cwd) => execSync(command, { cwd, stdio: 'inherit' });

// Its tools are large, so they are no dependencies of the package itself.
run('npm ci --ignore-scripts --no-audit --no-fund', SOURCE);
run('npm run typecheck', SOURCE);

rmSync(STAGE, { recursive: true, force: true });
const bundle = await build({
  entryPoints: [`${SOURCE}/extension.ts`],
  bundle: true,
  platform: 'node',
  minify: true,
  external: ['vscode'],
  metafile: true,
  outfile: `${STAGE}/extension.cjs`,
});
const { devDependencies, scripts, ...manifest } = readJson(`${SOURCE}/package.json`);
const { version } = readJson('package.json');
writeFileSync(`${STAGE}/package.json`, JSON.stringify({ ...manifest, version }, null, 2));
writeFileSync(`${STAGE}/NOTICES.txt`, noticesFor([bundle]));
writeFileSync(`${STAGE}/.vscodeignore`, '**/*.d.ts\n**/*.map\n');
cpSync(`${SOURCE}/README.md`, `${STAGE}/README.md`);
cpSync('LICENSE', `${STAGE}/LICENSE`);

const server = ['cli.js', 'program.js', 'servers.js', 'page.js', 'page.css', 'NOTICES.txt'].map(
  (name) => `dist/${name}`,
);
const parser = ['satteri', ...readdirSync('node_modules/@bruits').map((name) => `@bruits/${name}`)];
for (const path of [...server, 'schema', ...parser.map((name) => `node_modules/${name}`)]) {
  cpSync(path, `${STAGE}/server/${path}`, { recursive: true });
}
writeFileSync(`${STAGE}/server/package.json`, '{ "type": "module" }\n');

const vsce = `"${process.execPath}" "${resolve(SOURCE, 'node_modules/@vscode/vsce/vsce')}"`;
const flags = `--no-dependencies --allow-missing-repository --target ${process.platform}-${process.arch}`;
run(`${vsce} package ${flags} --out "${resolve('agentbrief.vsix')}"`, STAGE);
