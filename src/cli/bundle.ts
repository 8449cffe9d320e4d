// The CLI is one script, so that V8's code cache can cover all of it: compiling takes longer than checking a small repository.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

/** The build wraps the bundle in a function of this shape. */
type Program = (require: NodeJS.Require, moduleUrl: string, nativeParser: () => unknown) => void;

/** `moduleUrl` is that of a file in dist/. V8 ignores a cache from another version of itself. */
export function compileProgram(moduleUrl: string, cachedData?: Buffer): Script {
  const url = new URL('program.js', moduleUrl);
  return new Script(readFileSync(url, 'utf8'), { filename: url.href, cachedData });
}

async function importNativeParser(): Promise<unknown> {
  return import(new URL('../index.js', import.meta.resolve('satteri')).href);
}

export async function runProgram(script: Script, moduleUrl: string): Promise<void> {
  // Only the native half of satteri is left outside. If it is missing, just the commands that need it fail.
  const nativeParser = await importNativeParser().then(
    (binding) => (): unknown => binding,
    (error) => (): never => {
      throw new Error('cannot load the native binding of satteri', { cause: error });
    },
  );
  (script.runInThisContext() as Program)(createRequire(moduleUrl), moduleUrl, nativeParser);
}
