import { realpathSync, statSync } from 'node:fs';
import { AgentbriefError, causeOf } from '../text/errors.js';
import { portable } from './paths.js';

/** A folder as the user typed it, made absolute and real. */
export function realFolder(folder: string): string {
  try {
    if (statSync(folder).isDirectory()) return portable(realpathSync.native(folder));
  } catch (error) {
    throw new AgentbriefError(`cannot open the folder ${folder}: ${causeOf(error)}`);
  }
  throw new AgentbriefError(`${folder} is a file; name a folder`);
}
