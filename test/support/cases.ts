// A case is a small file tree, a start folder and the files that an agent then reads. See test/cases/README.md.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { git, type Tree, temporaryFolder, writeTree } from './tree.js';

type Phases = { start?: string[]; afterTouch?: string[]; afterCompact?: string[]; listed?: string[] };

export interface Case {
  id: string;
  agent: string;
  files: Record<string, string | { symlink: string } | { base64: string }>;
  cwd: string;
  git?: string[];
  env?: Record<string, string>;
  touch?: string[];
  observed?: Phases;
  documented?: Phases;
  compact?: boolean;
  unordered?: boolean;
}

const FOLDER = new URL('../cases/', import.meta.url);

export function casesIn(file: string) {
  return JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8'));
}

export function loadingCases(): Case[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith('.json') && !file.startsWith('check'))
    .flatMap(casesIn);
}

export const markersIn = (text: string) => text.match(/ZQ\d{3}/g) ?? [];

/** Those of skills and subagents. Agents list them in no order that matters, and some twice. */
export const listedIn = (text: string) => [...new Set(text.match(/zl\d{3}/g))].sort();

function expand(text: string, root: string) {
  return text
    .replaceAll('<<root>>', root)
    .replace(/<<join (.+?) ([^ ]+?)>>/g, '$1$2')
    .replace(/<<pad (\d+)>>/g, (_, n) => 'filler text of no meaning here.\n'.repeat(Math.ceil(n / 32)).slice(0, n));
}

/** Writes a case under a temporary folder. */
export function materialize(testCase: Pick<Case, 'files' | 'cwd' | 'git' | 'env'>, root = temporaryFolder()) {
  const tree: Tree = { 'home/': '' };
  for (const [name, content] of Object.entries(testCase.files)) {
    if (typeof content === 'string') tree[name] = expand(content, root);
    else
      tree[name] =
        'symlink' in content ? { symlink: expand(content.symlink, root) } : Buffer.from(content.base64, 'base64');
  }
  writeTree(root, tree);
  for (const folder of testCase.git ?? []) git(root, 'init', '--quiet', folder);
  mkdirSync(`${root}/${testCase.cwd}`, { recursive: true });
  const env = Object.fromEntries(
    Object.entries(testCase.env ?? {}).map(([name, value]) => [name, expand(value, root)]),
  );
  return { root, home: `${root}/home`, cwd: `${root}/${testCase.cwd}`, env };
}
