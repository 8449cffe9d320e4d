import { isStringList, stringsIn } from '../../document/data.js';
import { JSONC, jsonOffsetOf } from '../../document/json.js';
import { oncePer, unique } from '../../text/collections.js';
import { expandGlob } from '../../workspace/expand-glob.js';
import { childOf, isAbsolute, isInside, nameOf, parentOf, portable, resolvePath } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { oncePerPath } from '../common/cache.js';
import { inHome, pathsIn, pathVariable, resolveWithHome, variable } from '../common/environment.js';
import {
  haltOnRefusal,
  parseJsonSettings,
  readSettings,
  refused,
  type Settings,
  settingFault,
} from '../common/settings.js';
import type { Launch, Remarks } from '../model.js';

const NAMES = ['opencode.json', 'opencode.jsonc'];
const HALTS = 'opencode does not start';

export interface Places {
  /** From the start folder up to the root; empty when project config is switched off. */
  chain: string[];
  /** In the XDG config folder. */
  globalFolder: string | undefined;
  /** OPENCODE_CONFIG_DIR. */
  chosenFolder: string | undefined;
}

export interface ListedFile {
  path: string;
  /** The config that lists it. */
  via: string;
}

/** The files that the `instructions` of all config layers name, in order. */
export function listedFiles(launch: Launch, places: Places, remarks: Remarks): ListedFile[] {
  const { chain, globalFolder, chosenFolder } = places;
  const read = (paths: string[]): Settings[] => readSettings(launch.workspace, unique(paths), parseConfig, remarks);
  const globals = read(pathsIn([globalFolder], ['config.json', ...NAMES]));
  const others = read([
    ...pathsIn([pathVariable(launch, 'OPENCODE_CONFIG')], ['']),
    ...pathsIn(chain.toReversed(), NAMES),
    ...pathsIn([...pathsIn([...chain, inHome(launch, '')], ['.opencode']), chosenFolder], NAMES),
  ]);
  haltOnRefusal([...globals, ...others], remarks);
  const layers = [...globals.filter(({ fields }) => 'instructions' in fields).slice(-1), ...others];
  const bases = chain.length > 0 ? chain : pathsIn([chosenFolder ?? globalFolder], ['']);
  return layers.flatMap(({ file, fields }) =>
    stringsIn(fields.instructions).flatMap((entry, i) => {
      if (/^https?:\/\//.test(entry)) {
        remarks.skipped.push({
          path: file.real,
          reason: 'not-read',
          message: `${entry} is fetched at run time, and not shown`,
        });
        return [];
      }
      const paths = matchesOf(
        launch,
        entry.replace(/\{env:([^}]+)\}/g, (_, name) => variable(launch, name) ?? ''),
        bases,
      );
      if (paths.length === 0 && isProvablyDead(launch, file, entry)) {
        const help = 'correct it; an entry starts at the start folder and those above it, not at this file';
        remarks.faults.push(settingFault(file, ['instructions', i], `the entry "${entry}" matches no file`, help));
      }
      return paths.map((path) => ({ path, via: file.real }));
    }),
  );
}

// The key joins folder and pattern with a character that neither can hold.
const expandOnce = oncePerPath((workspace, key) => {
  const [folder = '', pattern = ''] = key.split('\0');
  return expandGlob(workspace, folder, pattern);
});

function matchesOf(launch: Launch, entry: string, bases: string[]): string[] {
  if (!entry.startsWith('~/') && !isAbsolute(portable(entry))) {
    return bases.flatMap((base) => expandOnce(launch.workspace, `${base}\0${entry}`));
  }
  // Here only the last segment may be a glob.
  const path = resolveWithHome(launch, launch.startFolder, entry);
  return path === undefined ? [] : expandOnce(launch.workspace, `${parentOf(path)}\0${nameOf(path)}`);
}

/** Judged only from the config's own folder, and only for what the repository would hold. */
function isProvablyDead({ workspace, startFolder }: Launch, config: SourceFile, entry: string): boolean {
  const isOwnFolder = [startFolder, childOf(startFolder, '.opencode')].includes(parentOf(config.real));
  const path = resolvePath(startFolder, entry);
  if (!isOwnFolder || /^[~!]|\{env:|\*/.test(entry) || !isInside(path, workspace.root)) return false;
  return !workspace.isIgnored(workspace.relative(path)) && !workspace.index.isSealed(workspace.relative(path));
}

const parseConfig = oncePer((file: SourceFile): Settings => {
  const settings = parseJsonSettings(file, JSONC, HALTS);
  const { instructions } = settings.fields;
  if (instructions === undefined || isStringList(instructions)) return settings;
  const offset = jsonOffsetOf(file.decoded.text, ['instructions']);
  return refused(file, offset, `${HALTS}: "instructions" has the wrong type`, 'make it a list of strings');
});
