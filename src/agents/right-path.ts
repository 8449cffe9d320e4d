/** Common slips in the name or place of an agent's file, each with the spelling that loads. */
const CORRECTIONS: [wrong: RegExp, right: string][] = [
  [/\.(?:codex|opencode|gemini|claude)\/((?:AGENTS|GEMINI|CLAUDE\.local)\.md)$/, '$1'],
  [/(^|\/)agents?(\.override)?\.md$/i, '$1AGENTS$2.md'],
  [/(^|\/)claude(\.local)?\.md$/i, '$1CLAUDE$2.md'],
  [/(^|\/)gemini\.md$/i, '$1GEMINI.md'],
  [/(?:\.[a-z]+\/)?copilot[-_]instructions?\.md$/i, '.github/copilot-instructions.md'],
  [/\.github\/(?:instructions\/)?(.+?)(?:\.instructions?)?\.md$/i, '.github/instructions/$1.instructions.md'],
  [/\.cursor\/(?:rules\/)?(.+)\.mdc?$/i, '.cursor/rules/$1.mdc'],
  [/\.claude\/rules\/(.+)\.\w+$/i, '.claude/rules/$1.md'],
  [/\.kiro\/steering\/(.+)\.\w+$/i, '.kiro/steering/$1.md'],
  [/(\.[a-z]+\/skills)\/(?:.+\/)?([^/]+)\/skill\.md$/i, '$1/$2/SKILL.md'],
  [/(\.[a-z]+\/skills)\/([^/]+)\.md$/, '$1/$2/SKILL.md'],
];

/** Where a file that just misses its agent's spelling belongs, if that is clear. Both paths are from the root. */
export function rightPathOf(path: string): string | undefined {
  return CORRECTIONS.map(([wrong, right]) => path.replace(wrong, right)).find((fixed) => fixed !== path);
}
