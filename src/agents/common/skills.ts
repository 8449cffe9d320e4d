import { frontMatterOf } from '../../document/front-matter.js';
import { parseLooseYaml } from '../../document/loose-yaml.js';
import { oncePer, unique } from '../../text/collections.js';
import { stripBom } from '../../text/encoding.js';
import { childOf, nameOf } from '../../workspace/paths.js';
import type { SourceFile } from '../../workspace/source.js';
import { walk } from '../../workspace/walk.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Remarks } from '../model.js';
import { oncePerPath } from './cache.js';
import { emptySkip, isBlank } from './candidates.js';

export interface SkillRules {
  /** Whether a skill may lie deeper than NAME/SKILL.md. */
  isNested: boolean;
  /** Front matter keys without which it is left out. */
  needs: readonly string[];
  /** Whether it needs some front matter, whatever the keys. */
  needsFrontMatter?: boolean;
}

const directSkills = oncePerPath((workspace, folder) =>
  workspace
    .list(folder)
    .toSorted()
    .map((name) => childOf(folder, `${name}/SKILL.md`)),
);

const nestedSkills = oncePerPath((workspace, folder) => {
  const skip = (name: string): boolean => name === 'node_modules' || name === '.git';
  return walk(workspace, folder, { followLinks: true, sorted: true, skip }).filter(
    (path) => nameOf(path) === 'SKILL.md',
  );
});

const skillFieldsOf = oncePer((file: SourceFile) => parseLooseYaml(frontMatterOf(stripBom(file.utf8))?.source ?? ''));

/** Notes the skills in these folders as available on request, each real file once. */
export function offerSkills(workspace: Workspace, folders: string[], rules: SkillRules, remarks: Remarks): void {
  for (const folder of folders.length > 1 ? unique(folders) : folders) {
    if (!workspace.isFolder(folder)) continue;
    for (const path of (rules.isNested ? nestedSkills : directSkills)(workspace, folder)) {
      const file = workspace.read(path);
      if (!file || remarks.onRequest.some((offered) => offered.file === file)) continue;
      const isBare = rules.needsFrontMatter && !frontMatterOf(stripBom(file.utf8));
      const missing = (isBare ? ['name', 'description'] : rules.needs.filter((key) => !skillFieldsOf(file)[key])).join(
        ' and ',
      );
      if (isBlank(file.utf8)) remarks.skipped.push(emptySkip(path));
      else if (missing) {
        const message = `a skill is left out without ${missing} in its front matter`;
        remarks.skipped.push({
          path,
          reason: 'front-matter',
          message,
          help: `add ${missing} between two --- lines at the top`,
        });
      } else remarks.onRequest.push({ path, file, reason: 'skill', text: file.utf8 });
    }
  }
}
