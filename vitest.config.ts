import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

// esbuild bundles every file that a `require` with a template could name. This does the same for the tests.
const templateRequire = {
  name: 'template-require',
  transform: (code: string) =>
    code.replace(/require\((`\.\/\$\{\w+\}(\/[\w-]+\.ts)`)\)/g, "import.meta.glob('./*$2', { eager: true })[$1]"),
};

export default defineConfig({
  plugins: [{ ...templateRequire, enforce: 'pre' }],
  define: { PACKAGE_VERSION: JSON.stringify(manifest.version) },
  test: {
    // The default leaves a core idle, which on two cores is half.
    maxWorkers: '100%',
    setupFiles: ['test/support/setup.ts'],
    // Many tests start git and the built CLI, which is slow on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['test/**/*.test.ts'], exclude: ['test/{real-agents,editors}/**'] },
      },
      { extends: true, test: { name: 'editors', include: ['test/editors/*.test.ts'] } },
      { extends: true, test: { name: 'agents', include: ['test/real-agents/**/*.test.ts'], testTimeout: 900_000 } },
    ],
  },
});
