// Type declarations for the package's entry points.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';

const require = createRequire(import.meta.url);
export const TSC = join(
  dirname(require.resolve('typescript/package.json')),
  require('typescript/package.json').bin.tsc,
);

const ENTRIES = ['index', 'runtime/harness/index'];
// tsc writes each import in one of these two forms.
const RELATIVE_IMPORT = /((?:from |import\(?) ?['"])(\.[^'"]+)\.js(?=['"])/g;

/** Module name to declaration text, for the entry points and only those modules that their types name. */
function publicDeclarations(...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'agentbrief-types-'));
  try {
    const args = [TSC, '--project', 'tsconfig.types.json', '--newLine', 'lf', '--outDir', folder, ...flags];
    execFileSync(process.execPath, args, { stdio: 'inherit' });
    const declarations = new Map();
    const names = new Set(ENTRIES);
    for (const name of names) {
      const text = readFileSync(join(folder, `${name}.d.ts`), 'utf8');
      declarations.set(name, text);
      for (const [, , target] of text.matchAll(RELATIVE_IMPORT)) names.add(posix.join(posix.dirname(name), target));
    }
    return declarations;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Once for `import` and once for `require`. */
export function writeDeclarations(folder) {
  for (const [name, text] of publicDeclarations()) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, `${name}.d.ts`), text);
    writeFileSync(join(folder, `${name}.d.cts`), text.replace(RELATIVE_IMPORT, '$1$2.cjs'));
  }
}

/** All of them as one text, without comments. */
export function publicTypes() {
  const declarations = [...publicDeclarations('--removeComments')].sort(([a], [b]) => (a < b ? -1 : 1));
  return declarations.map(([name, text]) => `// ${name}\n${text}`).join('\n');
}
