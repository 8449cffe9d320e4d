// Bundles the package into dist/. Everything but satteri, a native module, goes into the bundles.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { writeCodeCache } from './code-cache.mjs';
import { writeDeclarations } from './declarations.mjs';
import { noticesFor } from './notices.mjs';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // jsonc-parser's CommonJS build bundles cleanly and then fails at run time.
  mainFields: ['module', 'main'],
  define: { PACKAGE_VERSION: JSON.stringify(version) },
  logLevel: 'warning',
};

const asModule = {
  ...forNode,
  format: 'esm',
  external: ['satteri'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module';const require = requireFrom(import.meta.url);",
  },
};

const HOOK = 'dist/hook.cjs';
const HOOK_BANNER = `/* eslint-disable */
// The guard hook of agentbrief ${version}. Generated: "agentbrief guard install" replaces it. Licences are at the end.`;

// satteri's JavaScript goes into the CLI's script, and src/cli/bundle.ts hands in its native half.
const nativeParser = {
  name: 'native-parser',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^#binding$/ }, () => ({ path: 'binding', namespace: 'native' }));
    onLoad({ filter: /^/, namespace: 'native' }, () => ({ contents: 'module.exports = nativeParser();' }));
  },
};

// Only jsonc-parser's formatter uses this module, which builds its tables at every start.
const withoutJsonFormatter = {
  name: 'without-json-formatter',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/string-intern$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, 'string-intern.js'),
      sideEffects: false,
    }));
  },
};

const bundles = [
  {
    ...forNode,
    entryPoints: { cli: 'src/cli/launcher.ts', 'write-cache': 'src/cli/write-cache.ts' },
    format: 'esm',
    outdir: 'dist',
  },
  {
    ...forNode,
    entryPoints: ['src/cli/main.ts'],
    format: 'cjs',
    minifyWhitespace: true,
    legalComments: 'none',
    supported: { 'dynamic-import': false },
    define: { ...forNode.define, 'import.meta.url': 'moduleUrl' },
    banner: { js: '(function (require, moduleUrl, nativeParser) {' },
    footer: { js: '})' },
    plugins: [nativeParser],
    outfile: 'dist/program.js',
  },
  { ...asModule, entryPoints: ['src/index.ts'], outfile: 'dist/index.js' },
  {
    ...asModule,
    entryPoints: ['src/servers.ts'],
    minifyWhitespace: true,
    legalComments: 'none',
    outfile: 'dist/servers.js',
  },
  // These must start fast, so each is one file that shares no chunk.
  { ...forNode, entryPoints: ['src/runtime/harness/index.ts'], format: 'esm', outfile: 'dist/harness.js' },
  { ...forNode, entryPoints: ['src/runtime/harness/index.ts'], format: 'cjs', outfile: 'dist/harness.cjs' },
  {
    ...forNode,
    entryPoints: ['src/runtime/hook/main.ts'],
    format: 'cjs',
    minify: true,
    banner: { js: HOOK_BANNER },
    plugins: [withoutJsonFormatter],
    outfile: HOOK,
  },
  // The script and the styles of `map --html`.
  { entryPoints: ['src/runtime/page/main.ts'], bundle: true, format: 'iife', minify: true, outfile: 'dist/page.js' },
];

// Node reads pure ASCII several times faster. esbuild has escaped all but the regular expressions.
function asAscii(code) {
  if (/\\[\u0080-\uffff]/.test(code)) throw new Error('a backslash stands before a character that is not ASCII');
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all(bundles.map((bundle) => build({ ...bundle, metafile: true })));
writeFileSync('dist/program.js', asAscii(readFileSync('dist/program.js', 'utf8')));
writeFileSync('dist/index.cjs', "module.exports = require('./index.js');\n");
writeFileSync('dist/NOTICES.txt', noticesFor(results));
// The hook is copied into users' repositories, so it carries its licences itself.
const hookNotices = noticesFor(results.filter(({ metafile }) => HOOK in metafile.outputs));
appendFileSync(HOOK, `/*\n${`${readFileSync('LICENSE', 'utf8')}\n${hookNotices}`.replaceAll('*/', '* /')}*/\n`);
writeDeclarations('dist/types');
writeCodeCache('dist/write-cache.js');
