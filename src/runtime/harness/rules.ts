import { isLimited } from '../../agents/audience.js';
import { RULE_PLACES } from '../../agents/hook-delivery/places.js';
import { linesBefore, rulesIn } from '../../agents/hook-delivery/rules.js';
import { scopeOf } from '../../agents/rule-scope.js';
import { withLineEnd } from '../../text/lines.js';
import type { Matcher } from '../../workspace/glob.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface Rule {
  /** Absolute. */
  path: string;
  /** The same for the rules of a folder that have one text. */
  real: string;
  text: string;
  linesBefore: number;
  matches: Matcher;
}

/** Those that the hook of `bridge --hooks` would send, but for any that is limited to named agents. */
export function rulesOf(workspace: Workspace, folder: string): Rule[] {
  return rulesIn(workspace, folder, { places: RULE_PLACES, scopeOf })
    .filter(({ file }) => !isLimited(file))
    .map(({ path, key, body, file, matches }) => ({
      path,
      real: key,
      text: `${withLineEnd(body, '\n')}\n`,
      linesBefore: linesBefore(file, body),
      matches,
    }));
}
