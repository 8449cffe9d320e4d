// npm runs this after `npm ci`, before `npm pack`, and when it installs the package from git.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// For a global install from git, npm leaves out the tools that the build needs.
if (!existsSync('node_modules/typescript')) {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: ['ignore', 2, 2] });
}
await import('./build.mjs');
