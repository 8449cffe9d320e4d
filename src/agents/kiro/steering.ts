import { type Fields, isStringList, stringsIn } from '../../document/data.js';
import { type FrontMatter, frontMatterOf, keyOffsetOf } from '../../document/front-matter.js';
import { parseYaml } from '../../document/yaml.js';
import { oncePer } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import { globMatcher } from '../../workspace/glob.js';
import type { SourceFile } from '../../workspace/source.js';
import { faultAt } from '../common/faults.js';
import { quoteBareGlobs, unseenFrontMatter, wrongScopeKey } from '../common/scope-faults.js';
import type { Pattern } from '../common/scoped.js';
import type { Fault } from '../model.js';

const MODES = ['always', 'fileMatch', 'manual', 'auto'] as const;
const ALWAYS_ON = 'so Kiro always loads the file';

export interface Steering {
  /** `never` is a mode without the key that it needs. */
  mode: (typeof MODES)[number] | 'never';
  /** Where the text for the model starts. A broken block stays in it. */
  bodyOffset: number;
  patterns: Pattern[];
  faults: Fault[];
}

export const steeringOf: (file: SourceFile) => Steering = oncePer((file) => {
  const alwaysOn = (faults: Fault[]): Steering => ({ mode: 'always', bodyOffset: 0, patterns: [], faults });
  const frontMatter = frontMatterOf(stripBom(file.utf8));
  if (!frontMatter) return alwaysOn(unseenFrontMatter(file));
  const parsed = parseYaml(frontMatter.source);
  if (parsed.error !== undefined) return alwaysOn(syntaxFaults(file, frontMatter, parsed.offset));
  const fields = parsed.value;
  const fault = valueFault(file, frontMatter, fields);
  if (fault) return alwaysOn([fault]);

  const { bodyOffset } = frontMatter;
  const mode = MODES.find((known) => known === fields.inclusion) ?? 'always';
  const patterns = stringsIn(fields.fileMatchPattern)
    .filter(Boolean)
    .map((text) => ({ text, matches: globMatcher(text, { nonegate: false }) }));
  const lacks = (key: string): Steering => {
    const details = { message: `without ${key}, Kiro never loads a file with inclusion: ${mode}`, help: `add ${key}` };
    const faults = [faultAt('bad-front-matter', file, keyOffsetOf(file.decoded.text, 'inclusion'), details)];
    return { mode: 'never', bodyOffset, patterns, faults };
  };
  if (mode === 'fileMatch' && patterns.length === 0) return lacks('fileMatchPattern');
  if (mode === 'auto' && !fields.description) return lacks('description');
  return { mode, bodyOffset, patterns, faults: fields.inclusion ? [] : unusedPatterns(file, fields) };
});

/** For an AGENTS.md outside a steering folder, which has no modes. */
export const ignoredModeFaults: (file: SourceFile) => Fault[] = oncePer((file) => {
  const { text } = file.decoded;
  if (!/^inclusion[ \t]*:[ \t]*["']?(?:fileMatch|manual|auto)/m.test(frontMatterOf(text)?.source ?? '')) return [];
  const details = { message: `an AGENTS.md has no inclusion modes, ${ALWAYS_ON}`, help: 'move it to .kiro/steering/' };
  return [faultAt('bad-front-matter', file, keyOffsetOf(text, 'inclusion'), details)];
});

function syntaxFaults(file: SourceFile, { source, offset }: FrontMatter, errorOffset: number): Fault[] {
  if (!/^inclusion[ \t]*:(?![ \t]*["']?always)/m.test(source)) return [];
  return [
    faultAt('bad-front-matter', file, offset + errorOffset, {
      message: `this front matter is not valid YAML, ${ALWAYS_ON}`,
      help: 'put patterns, and values that hold ": ", in quotes',
      fix: quoteBareGlobs(source, offset),
    }),
  ];
}

function valueFault(file: SourceFile, { source }: FrontMatter, fields: Fields): Fault | undefined {
  const { text } = file.decoded;
  const at = (key: string, cause: string, help: string, fix?: Fault['fix']): Fault =>
    faultAt('bad-front-matter', file, keyOffsetOf(text, key), { message: `${cause}, ${ALWAYS_ON}`, help, fix });
  const { inclusion, fileMatchPattern: pattern } = fields;
  if (inclusion != null && !MODES.some((mode) => mode === inclusion)) {
    const written = typeof inclusion === 'string' ? inclusion : JSON.stringify(inclusion);
    const meant = MODES.find((mode) => mode.toLowerCase() === written.toLowerCase().replace(/[-_ ]/, ''));
    const start = text.indexOf(written, keyOffsetOf(text, 'inclusion'));
    const fix = meant && start > 0 ? { start, end: start + written.length, text: meant } : undefined;
    return at('inclusion', `"${written}" is no inclusion mode`, `write ${meant ?? `one of ${MODES.join(', ')}`}`, fix);
  }
  const asList = 'write one quoted pattern, or a list with "- " before each';
  if (pattern != null && typeof pattern !== 'string' && !isStringList(pattern)) {
    return at('fileMatchPattern', 'fileMatchPattern has the wrong type', asList);
  }
  if (/^fileMatchPattern[ \t]*:\s*\[[^\]\n]*\n/m.test(source)) {
    return at('fileMatchPattern', 'a [...] list over several lines is reported to be misread', asList);
  }
  const mistyped = ['name', 'description'].find((key) => fields[key] != null && typeof fields[key] !== 'string');
  return mistyped ? at(mistyped, `${mistyped} has the wrong type`, 'put its value in quotes') : undefined;
}

function unusedPatterns(file: SourceFile, fields: Fields): Fault[] {
  if (!fields.fileMatchPattern) return wrongScopeKey(file, fields, 'fileMatchPattern', 'it always loads');
  const details = { message: `there is no inclusion mode, ${ALWAYS_ON}`, help: 'add inclusion: fileMatch' };
  return [faultAt('bad-front-matter', file, keyOffsetOf(file.decoded.text, 'fileMatchPattern'), details)];
}
