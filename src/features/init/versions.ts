import { declarationsOf } from '../../references/versions/declared.js';
import { parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

/** The runtimes and package managers whose version an agent must know before it writes or installs anything. */
const NAMES: Record<string, string> = {
  node: 'Node',
  bun: 'Bun',
  deno: 'Deno',
  pnpm: 'pnpm',
  yarn: 'Yarn',
  python: 'Python',
  go: 'Go',
  rust: 'Rust',
  java: 'Java',
  ruby: 'Ruby',
  php: 'PHP',
  dotnet: '.NET',
  swift: 'Swift',
  elixir: 'Elixir',
};

/** Such as "Node 22.1.0 (`.nvmrc`)". A pin comes before a range, which for a package manager says only what users need. */
export function versionsOf(workspace: Workspace): string[] {
  return Object.entries(NAMES).flatMap(([tool, name]) => {
    const atRoot = (declarationsOf(workspace).get(tool) ?? []).filter(
      ({ path, ranges }) => parentOf(path) === '' && ranges.length > 0,
    );
    const found =
      atRoot.find(({ kind }) => kind === 'pin') ??
      atRoot.find(({ kind }) => kind === 'requirement' && !['yarn', 'pnpm'].includes(tool));
    const constraint = found?.constraint.replace(/\+sha.*|^v/g, '');
    return constraint && /^[\w.,<>=~^|* -]+$/.test(constraint) ? `${name} ${constraint} (\`${found?.path}\`)` : [];
  });
}
