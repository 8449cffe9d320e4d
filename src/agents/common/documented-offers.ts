// For agents that were never run: only what their documentation rules out is dropped.
import { frontMatterOf } from '../../document/front-matter.js';
import { parseLooseYaml } from '../../document/loose-yaml.js';
import { nameOf } from '../../workspace/paths.js';
import { lacking, missingHeader, textIn } from './header.js';
import {
  fileFinder,
  lineListing,
  type Offer,
  type Offerer,
  offerer,
  type Refusal,
  type SkillSearch,
  skillFinder,
  skillFolderName,
} from './offers.js';

/** `needs` are the front matter keys without which a skill is left out. */
export function documentedSkills(search: SkillSearch, needs: readonly string[]): Offerer {
  return offerer({
    reason: 'skill',
    find: skillFinder(search),
    judge(file, _place, path): Offer | Refusal {
      const source = frontMatterOf(file.decoded.text)?.source;
      if (source === undefined) return missingHeader(file);
      const fields = parseLooseYaml(source);
      const missing = needs.find((key) => !fields[key]);
      if (missing) return lacking(missing);
      const name = skillFolderName(path);
      const isListed = fields['disable-model-invocation'] !== true;
      return { name, listing: isListed ? lineListing(name, textIn(fields.description)) : undefined };
    },
  });
}

/** Files that stand ready by name. A subagent's description is taken to be listed. */
export function documentedFiles(reason: 'subagent' | 'manual', place: RegExp): Offerer {
  return offerer({
    reason,
    find: fileFinder(place),
    judge(file, at): Offer {
      if (reason === 'manual') return {};
      const fields = parseLooseYaml(frontMatterOf(file.decoded.text)?.source ?? '');
      const [name, description] = [textIn(fields.name) || nameOf(at).replace(/\..*/, ''), textIn(fields.description)];
      return { name, listing: description ? lineListing(name, description) : undefined };
    },
  });
}
