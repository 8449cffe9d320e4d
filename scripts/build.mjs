// Bundles the package into dist/. Everything but satteri, a native module, goes into the bundles.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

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

const bundles = [
  {
    ...asModule,
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
    splitting: true,
    outdir: 'dist',
  },
  // These two must start fast, so each is one file that shares no chunk.
  { ...asModule, entryPoints: ['src/harness/index.ts'], outfile: 'dist/harness.js' },
  { ...forNode, entryPoints: ['src/hook/main.ts'], format: 'cjs', minify: true, outfile: 'dist/hook.cjs' },
  // The script and the styles of `map --html`.
  { entryPoints: ['src/page/main.ts'], bundle: true, format: 'iife', minify: true, outfile: 'dist/page.js' },
];

rmSync('dist', { recursive: true, force: true });
await Promise.all(
  bundles.filter(({ entryPoints }) => Object.values(entryPoints).every(existsSync)).map((bundle) => build(bundle)),
);
