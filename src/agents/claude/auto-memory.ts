import { stringsIn } from '../../document/data.js';
import { isUtf16 } from '../../text/encoding.js';
import { childOf, isAbsolute, portable } from '../../workspace/paths.js';
import { SourceFile } from '../../workspace/source.js';
import { cutLoad } from '../common/cut.js';
import { resolveWithHome } from '../common/environment.js';
import type { Load } from '../model.js';
import type { ClaudeContext } from './file-loader.js';
import { claudeTextOf } from './text.js';

const MAX_LINES = 200;
const MAX_LENGTH = 25_000;

/** The index of the notes that Claude Code keeps for itself. Its imports are not followed. */
export function autoMemory({ launch, settings }: ClaudeContext, configFolder: string, project: string): Load[] {
  // The variable decides either way.
  const isOff =
    settings.switchOf('CLAUDE_CODE_DISABLE_AUTO_MEMORY') ?? settings.settingAt('autoMemoryEnabled') === false;
  if (isOff) return [];
  const chosen = stringsIn(settings.settingAt('autoMemoryDirectory')).find(
    (at) => at.startsWith('~/') || isAbsolute(portable(at)),
  );
  const standard = childOf(configFolder, `projects/${project.replace(/[^a-zA-Z0-9]/g, '-')}/memory`);
  const folder = (chosen && resolveWithHome(launch, launch.startFolder, chosen)) || standard;
  const path = childOf(folder, 'MEMORY.md');
  const file = launch.workspace.read(path);
  // Claude Code quotes each line, and takes the quotation marks that are there already for its own.
  const text = file && claudeTextOf(inUtf8(file)).text.replace(/^(?:> )+/gm, '');
  if (!text) return [];

  const load: Load = { path, file, reason: 'memory', text };
  let kept = text.split('\n', MAX_LINES).join('\n');
  if (kept.length > MAX_LENGTH) {
    const lineEnd = kept.lastIndexOf('\n', MAX_LENGTH);
    kept = kept.slice(0, lineEnd > 0 ? lineEnd : MAX_LENGTH);
  }
  if (kept === text) return [load];
  const message = 'memory loads up to 200 lines or 25,000 bytes';
  return [cutLoad(load, Buffer.byteLength(kept), { message, help: 'move details into other files of that folder' })];
}

/** This is the one file in which Claude Code decodes UTF-16. */
function inUtf8(file: SourceFile): SourceFile {
  return isUtf16(file.decoded) ? new SourceFile(file.real, Buffer.from(file.decoded.text)) : file;
}
