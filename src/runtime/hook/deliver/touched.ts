import type { Workspace } from '../../../workspace/workspace.js';
import { type Call, effectsOf } from '../call.js';
import { pathFrom, realPathOf } from '../disk.js';
import { UNKNOWN } from '../effects.js';
import { programOf } from '../shell/arguments.js';

/** They take a file's name, and never look inside. */
const NAMING_ONLY =
  /^(?:echo|printf|ls|dir|tree|find|fd|test|\[|stat|du|which|realpath|readlink|dirname|basename|get-childitem|test-path)$/;

/** The files that a call read or changed, by their real paths. Of a command, each argument that names a file counts. */
export function touchedBy(call: Call, disk: Workspace): string[] {
  const { changes, runs, inputs = [] } = effectsOf(call, disk, () => undefined);
  const named = runs
    .filter(({ words }) => !NAMING_ONLY.test(programOf(words[0])))
    .flatMap(({ words, cwd }) => words.slice(1).map((word) => pathFrom(cwd, word.replace(/^--[\w-]+=/, ''))));
  const realOf = (paths: readonly string[]): string[] =>
    paths.filter((path) => !path.includes(UNKNOWN)).map((path) => realPathOf(disk, path));
  return [
    ...realOf([...named, ...inputs]).filter((path) => disk.isFile(path)),
    ...realOf(changes.map(({ path }) => path)).filter((path) => !disk.isFolder(path)),
  ];
}
