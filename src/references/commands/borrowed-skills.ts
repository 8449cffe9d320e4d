import type { InstructionFile } from '../../agents/instruction-files.js';
import { frontMatterOf } from '../../document/front-matter.js';
import { oncePer } from '../../text/collections.js';
import { nameOf, parentOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { fieldsAt, keysAt, parseJsonc } from './manifest-files.js';

const installedSkillsOf = oncePer((workspace: Workspace) =>
  keysAt(fieldsAt(workspace, 'skills-lock.json', parseJsonc), 'skills'),
);

/** A skill that was installed from elsewhere, or is written to be: its commands are about other projects. */
export function isBorrowedSkill(workspace: Workspace, { kind, path, document }: InstructionFile): boolean {
  if (kind !== 'skill') return false;
  if (installedSkillsOf(workspace).includes(nameOf(parentOf(path)))) return true;
  return /^ *(?:license|author|source):/m.test(frontMatterOf(document.text)?.source ?? '');
}
