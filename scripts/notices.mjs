// The licences of the libraries inside the bundles ask that their notices travel with the code.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The notices for all that went into these results of esbuild. */
export function noticesFor(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  // A package that ships minified has its own dependencies inside already.
  const inlined = new Set(
    inputs.filter((path) => path.endsWith('.min.js')).flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []),
  );
  for (const folder of inlined) {
    for (const name of Object.keys(manifestIn(folder).dependencies ?? {})) {
      const nested = `${folder}/node_modules/${name}`;
      inlined.add(existsSync(nested) ? nested : `node_modules/${name}`);
    }
    folders.add(folder);
  }
  const notices = new Set([...folders].map(noticeOf).sort());
  return `${['The bundled code includes the following libraries.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function manifestIn(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

function noticeOf(folder) {
  const { name, version, license, author } = manifestIn(folder);
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file));
  if (files.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim());
  const by = texts.length === 0 && author ? `, by ${author.name ?? author}` : '';
  return [`${name} ${version} (${license ?? 'see below'})${by}`, ...texts].join('\n\n');
}
