import { classify } from '../../agents/catalog.js';
import { AGENT_IDS } from '../../agents/ids.js';
import { isBinary } from '../../agents/instruction-files.js';
import { anyFileIn } from '../../agents/survey.js';
import { isArrival, trace } from '../../agents/trace.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { unique } from '../../text/collections.js';
import { splitLines } from '../../text/lines.js';
import { maskSecrets } from '../../text/secrets.js';
import { isInside, parentOf, upwardFrom } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface ApplyingText {
  /** From the repository root. */
  path: string;
  /** Whole, without front matter and with secrets masked. */
  text: string;
}

/** All that any agent's files say about these absolute paths, which need not exist: each text once, outermost first. */
export function textsApplyingTo(workspace: Workspace, paths: readonly string[]): ApplyingText[] {
  const folders = paths.flatMap((path) => upwardFrom(path).find((folder) => workspace.isFolder(folder)) ?? []);
  const covers = (path: string): boolean => paths.some((read) => isInside(read, parentOf(path)));
  const depths = new Map<SourceFile, number>();
  for (const startFolder of unique([workspace.root, ...folders])) {
    for (const agent of AGENT_IDS) {
      const reads = paths
        .filter((path) => isInside(path, startFolder))
        .map((path) => (workspace.isFolder(path) ? anyFileIn(path) : path));
      const { start, onTouch, skipped } = trace(agent, { workspace, startFolder, covers }, reads);
      const dropped = skipped.filter(({ reason }) => reason === 'over-budget');
      let depth = 0;
      for (const { path, via } of [
        ...[...start, ...onTouch].filter(isArrival),
        ...dropped.map(({ path }) => ({ path, via: undefined })),
      ]) {
        // An import stays behind the file that brings it.
        if (via === undefined) depth = upwardFrom(classify(workspace.relative(path))?.folder ?? '').length;
        const file = workspace.read(path);
        if (file && !isBinary(file) && !depths.has(file)) depths.set(file, depth);
      }
    }
  }
  const seen = new Set(['']);
  return [...depths]
    .sort(([, a], [, b]) => a - b)
    .flatMap(([{ real, decoded }]) => {
      const text = maskSecrets(decoded.text.slice(frontMatterOf(decoded.text)?.bodyOffset ?? 0)).trim();
      const substance = substanceOf(text);
      return seen.has(substance) || !seen.add(substance) ? [] : { path: workspace.relative(real), text };
    });
}

/** A stub that only imports has none, and a copy for another agent has that of its source. */
function substanceOf(text: string): string {
  const lines = splitLines(text).map((line) => line.trim());
  return lines.filter((line) => !/^(?:@\S+|<!--.*-->)?$/.test(line)).join('\n');
}
