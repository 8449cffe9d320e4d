import { stripBom } from '../../text/encoding.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import { headerFrom, lacking, mistyped, TEXT, textIn } from '../common/header.js';
import {
  fileFinder,
  locationOf,
  type Offer,
  type Offerer,
  offerer,
  type Refusal,
  skillFinder,
  skillFolderName,
  xmlListing,
} from '../common/offers.js';

const FRONT_MATTER = /^---.(.*?)\n---/s;
const SKIPPED = /^\.|^node_modules$/;

const findSkills = skillFinder({ depth: Number.POSITIVE_INFINITY, skips: SKIPPED, stopsAtSkill: true });

export const offerSkills: Offerer = offerer({
  reason: 'skill',
  find: (workspace, folder) => [...findSkills(workspace, folder), ...looseSkillsIn(workspace, folder)],
  judge(file, _place, path): Offer | Refusal {
    const header = headerFrom(file, FRONT_MATTER.exec(stripBom(file.utf8).replaceAll('\r\n', '\n'))?.[1]);
    if (header.cause !== undefined) return header;
    const { fields } = header;
    const refusal = mistyped(file, fields, { description: TEXT });
    const description = textIn(fields.description);
    if (refusal || !description) return refusal ?? lacking('description');
    const name = (typeof fields.name === 'string' && fields.name) || skillFolderName(path);
    const isListed = fields['disable-model-invocation'] !== true;
    return { name, listing: isListed ? xmlListing(name, description, locationOf(path), '  ') : undefined };
  },
});

export const offerPrompts: Offerer = offerer({
  reason: 'manual',
  find: fileFinder(/^[^./][^/]*\.md$/),
  judge: () => ({}),
});

/** A page with a description is a skill too: at the top of pi's own folder, and below the top of a shared one. */
function looseSkillsIn(workspace: Workspace, folder: string): string[] {
  const isShared = folder.endsWith('/.agents/skills');
  const skip = (name: string, path: string): boolean =>
    SKIPPED.test(name) || workspace.isFile(childOf(path, 'SKILL.md'));
  return walk(workspace, folder, { followLinks: true, sorted: true, skip }).filter(
    (path) =>
      path.endsWith('.md') &&
      (path !== childOf(folder, nameOf(path))) === isShared &&
      /^description[ \t]*:/m.test(workspace.read(path)?.utf8 ?? ''),
  );
}
