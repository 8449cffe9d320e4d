import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every entry below a folder with its bytes and mode, but for the folders named. */
export function snapshot(folder: string, without = ['.git'], prefix = ''): Record<string, string> {
  const entries = readdirSync(join(folder, prefix)).filter((name) => !without.includes(name));
  return Object.fromEntries(
    entries.flatMap((name) => {
      const path = prefix + name;
      const absolute = join(folder, path);
      const stats = lstatSync(absolute);
      if (stats.isSymbolicLink()) return [[path, `link to ${readlinkSync(absolute)}`]];
      if (stats.isDirectory()) return [[path, 'folder'], ...Object.entries(snapshot(folder, without, `${path}/`))];
      return [[path, `${(stats.mode & 0o777).toString(8)} ${readFileSync(absolute, 'latin1')}`]];
    }),
  );
}
