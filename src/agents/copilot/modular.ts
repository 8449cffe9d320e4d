import { stringsIn } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { parseLooseYaml } from '../../document/loose-yaml.js';
import { oncePer } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import { globMatcher, type Matcher, splitPatterns } from '../../workspace/glob.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { oncePerPath } from '../common/cache.js';
import { isMatchAll, unseenFrontMatter, wrongScopeKey } from '../common/scope-faults.js';
import type { Pattern } from '../common/scoped.js';
import type { Fault } from '../model.js';

export interface Modular {
  /** Empty for a file that always loads. */
  patterns: Pattern[];
  description: string;
  isExcluded: boolean;
  faults: Fault[];
}

const visibleFilesIn = oncePerPath((workspace, folder) =>
  walk(workspace, folder, { sorted: true, skip: (name) => name.startsWith('.') }),
);

export function instructionFilesIn(workspace: Workspace, folder: string): string[] {
  return visibleFilesIn(workspace, folder).filter((path) => /\.instructions\.md$/i.test(path));
}

export const modularFilesOf: (workspace: Workspace, folder: string) => string[] = oncePerPath((workspace, folder) => [
  ...instructionFilesIn(workspace, childOf(folder, '.github/instructions')),
  ...visibleFilesIn(workspace, childOf(folder, '.claude/rules')).filter((path) => /\.md$/i.test(path)),
]);

export const modularOf: (file: SourceFile) => Modular = oncePer((file) => {
  const frontMatter = frontMatterOf(stripBom(file.utf8));
  const fields = parseLooseYaml(frontMatter?.source ?? '');
  const scope = fields.applyTo ?? fields.paths;
  const written = typeof scope === 'string' ? splitPatterns(scope) : stringsIn(scope).filter(Boolean);
  const rightKey = file.real.includes('/.claude/rules/') ? 'paths' : 'applyTo';
  const keyFaults = scope === undefined ? wrongScopeKey(file, fields, rightKey, 'it always loads') : [];
  return {
    patterns: written.every(isMatchAll) ? [] : written.map((text) => ({ text, matches: matcherOf(text) })),
    description: stringsIn(fields.description).join(' '),
    isExcluded: stringsIn(fields.excludeAgent).some((name) => name === 'coding-agent' || name === 'cloud-agent'),
    faults: frontMatter ? keyFaults : unseenFrontMatter(file),
  };
});

function matcherOf(pattern: string): Matcher {
  if (pattern.startsWith('!')) {
    const matches = matcherOf(pattern.replace(/^!+/, ''));
    return (path) => !matches(path);
  }
  const plain = pattern.replace(/^\.\//, '');
  const matches = globMatcher(plain, { noext: true });
  return plain.includes('/') ? matches : (path): boolean => matches(nameOf(path));
}
