import { ofAllAgents } from './registry.js';

const SLIPS: [wrong: RegExp, right: string][] = [
  ...ofAllAgents(({ files }) => files.slips),
  [/(\.[a-z]+\/skills)\/(?:.+\/)?([^/]+)\/skill\.md$/i, '$1/$2/SKILL.md'],
  [/(\.[a-z]+\/skills)\/([^/]+)\.md$/, '$1/$2/SKILL.md'],
];

/** Where a file that just misses its agent's spelling belongs, if that is clear. Both paths are from the root. */
export function rightPathOf(path: string): string | undefined {
  return SLIPS.map(([wrong, right]) => path.replace(wrong, right)).find((fixed) => fixed !== path);
}
