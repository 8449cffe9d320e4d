import { oncePer } from '../text/collections.js';
import { isUtf16 } from '../text/encoding.js';
import { maskSecrets } from '../text/secrets.js';
import type { SourceFile } from '../workspace/source.js';
import type { Load } from './model.js';

const maskedOf = oncePer((file: SourceFile) => maskSecrets(file.decoded.text));

/** A load's text for output, without the secrets that a cut or an encoding would hide from the usual masking. */
export function maskedTextOf({ text, file }: Load): string {
  const [whole, masked] = [file.decoded.text, maskedOf(file)];
  if (text === whole) return masked;
  if (masked === whole) return maskSecrets(text);
  // Read as UTF-8, it spells the secret out between NULs.
  if (isUtf16(file.decoded)) return '[masked: this UTF-16 file holds a secret]';
  // A line that is in the file, but no longer once that is masked, holds the stump of a secret.
  return maskSecrets(text).replace(/[^\r\n\ufeff\ufffd]+/g, (line) =>
    masked.includes(line) || !whole.includes(line) ? line : '[masked]',
  );
}
