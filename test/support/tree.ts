import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { portable } from '../../src/workspace/paths.js';

/** Path to text, bytes or a link. A path that ends in "/" is a folder. */
export type Tree = Record<string, string | Buffer | { symlink: string }>;

/** A real folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = portable(realpathSync.native(mkdtempSync(join(tmpdir(), 'agentbrief-test-'))));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeTree(folder: string, tree: Tree) {
  for (const [name, content] of Object.entries(tree)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (name.endsWith('/')) continue;
    if (typeof content === 'string' || Buffer.isBuffer(content)) writeFileSync(path, content);
    else symlinkSync(content.symlink, path);
  }
  return folder;
}

/** Real git, without this machine's settings. */
export function git(folder: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitAll(folder: string, message = 'Change') {
  git(folder, 'add', '--all');
  git(folder, 'commit', '--quiet', '--allow-empty', '--message', message);
  return git(folder, 'rev-parse', 'HEAD');
}

/** A new git repository that holds these files, not yet committed. */
export function repository(tree: Tree) {
  const folder = writeTree(join(temporaryFolder(), 'repo'), { './': '', ...tree });
  git(folder, 'init', '--quiet');
  return portable(folder);
}
