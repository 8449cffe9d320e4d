import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  define: { PACKAGE_VERSION: JSON.stringify(manifest.version) },
  test: {
    // The default leaves a core idle, which on two cores is half.
    maxWorkers: '100%',
    setupFiles: ['test/support/setup.ts'],
    // Many tests start git and the built CLI, which is slow on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'main', include: ['test/**/*.test.ts'], exclude: ['test/real-agents/**'] } },
      { extends: true, test: { name: 'agents', include: ['test/real-agents/**/*.test.ts'], testTimeout: 900_000 } },
    ],
  },
});
