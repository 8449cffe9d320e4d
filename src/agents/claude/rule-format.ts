import { atAnyDepth, bodyOf, yamlList } from '../common/rule-format.js';
import type { PortableRule, RuleFormat } from '../descriptor.js';
import { scopeOf } from './front-matter.js';

export const claudeRules: RuleFormat = {
  folders: ['.claude/rules'],
  suffix: '.md',
  read(file): PortableRule {
    const globs = scopeOf(file)?.written.flatMap(toPortable) ?? [];
    return { loads: globs.length > 0 ? 'match' : 'always', globs, body: bodyOf(file) };
  },
  frontMatterOf({ loads, globs }): string | undefined {
    if (loads !== 'match') return loads === 'always' ? '' : undefined;
    // Without its "/**", "src/**" would match a folder of that name at any depth.
    const spelt = globs.map((glob) => glob.replace(/^!?[^/]+\/\*\*$/, '$&/*'));
    // And a pattern without a slash would match in every folder.
    return `paths:${yamlList(spelt.map((glob) => glob.replace(/^(!?)(?!!|\*\*$)([^/]+)$/, '$1/$2')))}`;
  },
};

/** A pattern is a line of a .gitignore file, less any trailing "/**". So it may name a folder. */
function toPortable(pattern: string): string[] {
  const line = pattern.replace(/\/(?:\*\*)?$/, '');
  const glob = atAnyDepth(line).replace(/^(!?)\//, '$1');
  if (line !== pattern) return [`${glob}/**`];
  return /[^/]\.[^/]+$|\*\*\/\*$/.test(glob) ? [glob] : [glob, `${glob}/**`];
}
