import { parseYaml } from '../../document/yaml.js';
import { oncePer } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import type { SourceFile } from '../../workspace/source.js';
import { BOOLEAN, invalidYaml, mistyped, orNull, TEXT, textIn } from '../common/header.js';
import type { Refusal } from '../common/offers.js';

export interface ClineText {
  /** "" where the front matter gives none. */
  name: string;
  body: string;
  isOff: boolean;
  /** Only a skill is refused for it. */
  badDescription: Refusal | undefined;
}

const FRONT_MATTER = /^---\r?\n(.*?)\r?\n---/s;

/** Rules, skills and workflows are all read alike. */
export const clineTextOf: (file: SourceFile) => ClineText | Refusal = oncePer((file) => {
  const text = stripBom(file.utf8);
  const [block = '', source = ''] = FRONT_MATTER.exec(text) ?? [];
  const fields = parseYaml(source).value;
  if (!fields) return invalidYaml(file, source);
  const types = { name: orNull(TEXT), disabled: orNull(BOOLEAN), enabled: orNull(BOOLEAN) };
  return (
    mistyped(file, fields, types) ?? {
      name: textIn(fields.name),
      body: text.slice(block.length).trim(),
      isOff: Boolean(fields.disabled ?? fields.enabled === false),
      badDescription: mistyped(file, fields, { description: orNull(TEXT) }),
    }
  );
});
