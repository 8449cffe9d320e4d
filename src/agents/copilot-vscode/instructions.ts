import { stringsIn } from '../../document/data.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { parseLooseYaml } from '../../document/loose-yaml.js';
import { oncePer } from '../../text/collections.js';
import { splitPatterns } from '../../workspace/glob.js';
import type { SourceFile } from '../../workspace/source.js';
import { textIn } from '../common/header.js';
import { bodyOf } from '../common/rule-format.js';
import { isMatchAll } from '../common/scope-faults.js';
import type { PortableRule } from '../descriptor.js';

const fieldsOf = oncePer((file: SourceFile) => parseLooseYaml(frontMatterOf(file.decoded.text)?.source ?? ''));

/** Without patterns, a rule of Claude Code's always applies, and one of Copilot's own never does by itself. */
export function readRule(file: SourceFile, path: string = file.real): PortableRule {
  const fields = fieldsOf(file);
  const scope = path.includes('/.claude/rules/') ? (fields.paths ?? '**') : fields.applyTo;
  const written = stringsIn(scope).flatMap(splitPatterns);
  const rule = { description: textIn(fields.description) || undefined, body: bodyOf(file) };
  if (written.length === 0 || written.some(isMatchAll)) {
    return { ...rule, loads: written.length === 0 ? 'request' : 'always', globs: [] };
  }
  // A pattern is tried on the absolute path, so it matches at any depth.
  return { ...rule, loads: 'match', globs: written.map((glob) => (/^(?:\*\*)?\//.test(glob) ? glob : `**/${glob}`)) };
}
