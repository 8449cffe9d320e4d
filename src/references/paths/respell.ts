import type { Replacement } from '../../text/lines.js';
import { nameOf, relativePath } from '../../workspace/paths.js';
import type { Mention } from './mention.js';

// What needs no quoting or escaping in Markdown or a shell.
const PLAIN = /^[\p{L}\p{M}\d./@+_-]+$/u;
const PLAIN_IN_CODE = /^[^`|\p{Cc}]+$/u;

/**
 * The edit that makes a mention lead from `base` to `path`, in the style that it is written in. Both are from the root.
 * Nothing when the new path would need quoting.
 */
export function respell(text: string, mention: Mention, base: string, path: string): Replacement | undefined {
  const { start, end, label } = mention;
  const written = text.slice(start, end);
  const relative = relativePath(base, path) || '.';
  const opening = /^\.\.?(?:\/|$)/.test(relative) ? '' : openingOf(mention, relative);
  const plain = opening + relative + (mention.path.endsWith('/') ? '/' : '');
  if (!(mention.form === 'code' ? PLAIN_IN_CODE : PLAIN).test(plain)) return undefined;
  const spelt = /\\[^_*]/.test(written) && !written.includes('/') ? plain.replaceAll('/', '\\') : plain;
  if (!label) return { start, end, text: spelt };

  const oldLabel = text.slice(label.start, label.end);
  const shortened = oldLabel === nameOf(written) ? nameOf(path) : spelt.replace(/^(?:\.\.?\/)+/, '');
  return {
    start: label.start,
    end,
    text: (oldLabel === written ? spelt : shortened) + text.slice(label.end, start) + spelt,
  };
}

function openingOf({ path, use }: Mention, relative: string): string {
  // Without a "/", a shell would look for the program on the PATH.
  const isProgram = use === 'input' && path.includes('/') && !relative.includes('/');
  return /^\.?\//.exec(path)?.[0] ?? (isProgram ? './' : '');
}
