import { parseDocument } from 'yaml';
import { causeOf } from '../text/errors.js';
import { type Fields, isFields, type Parsed } from './data.js';

/** Front matter beyond this is not worth the parser's time. */
const MAX_YAML_LENGTH = 256 * 1024;

/** Parses a YAML mapping. Anything else that is valid, such as nothing at all, has no fields. */
export function parseYaml(text: string): Parsed<Fields> {
  if (text.length > MAX_YAML_LENGTH) return { error: 'it is over the limit of 256 KiB', offset: 0 };
  try {
    const document = parseDocument(text, { prettyErrors: false, logLevel: 'silent', merge: true });
    const [error] = document.errors;
    if (error) return { error: causeOf(error), offset: error.pos[0] };
    const value: unknown = document.toJS();
    return { value: isFields(value) ? value : {} };
  } catch (error) {
    // An alias that leads nowhere, as in an unquoted "*.ts", shows only when the value is built.
    return { error: causeOf(error), offset: Math.max(0, text.search(/(?<=[:-] +)\*/)) };
  }
}
