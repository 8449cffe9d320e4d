import { AgentbriefError } from '../../text/errors.js';
import { replaceSpans, withLineEnd } from '../../text/lines.js';
import { findPersonalData } from '../../text/personal-data.js';
import { printableText } from '../../text/printable.js';
import { findPrivatePaths } from '../../text/private-paths.js';
import { findSecrets } from '../../text/secrets.js';
import { parentOf, spellingsOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';
import { excessOf, LOG_LIMIT } from './format/pasted-log.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes come along with text copied from a terminal
const COLOUR_CODE = /\x1b\[[\d;]{0,20}m/g;

/** All text passes through here on its way into a file that will be committed. */
export class Screen {
  readonly warnings: Set<string> = new Set();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The text as it may be saved; throws when it may not. `what` names it in messages. */
  pass(what: string, typed: string): string {
    return this.passUnchanged(what, this.tidy(typed));
  }

  /** The same for a text that must stay as it is, such as a command. */
  passUnchanged(what: string, text: string): string {
    refuseLog(what, text);
    refuseSecrets(what, text);
    for (const { kind } of findPersonalData(text)) {
      this.warnings.add(`${what} holds personal data (${kind}), which all who can read the repository will see`);
    }
    return text;
  }

  passEach(what: string, items: readonly string[] = []): string[] {
    return items.map((item) => this.pass(what, item)).filter((item) => item !== '');
  }

  /** Plain text with LF, whose paths into the repository start at its root, and those into a home at "~". */
  tidy(typed: string): string {
    const { root, user } = this.#workspace;
    const text = printableText(withLineEnd(typed, '\n').replace(COLOUR_CODE, '').trim());
    const inRepository = replaceFolder(text, root, '');
    const inOwnHome = user ? replaceFolder(inRepository, user.home, '~') : inRepository;
    const homes = findPrivatePaths(inOwnHome).map(({ start, home }) => ({
      start,
      end: start + home.length,
      text: '~',
    }));
    return replaceSpans(inOwnHome, homes);
  }
}

export function refuseLog(what: string, text: string): void {
  const excess = excessOf(text);
  if (!excess) return;
  const help = 'keep the log elsewhere, and record what it shows';
  throw new AgentbriefError(`${what} has ${excess}, and the limit is ${LOG_LIMIT}; ${help}. Nothing was written`);
}

export function refuseSecrets(what: string, text: string): void {
  const [secret] = findSecrets(text);
  if (!secret) return;
  throw new AgentbriefError(
    `${what} holds a secret (${secret.kind}); say where it is kept instead. Nothing was written`,
  );
}

function replaceFolder(text: string, folder: string, replacement: string): string {
  if (parentOf(folder) === folder) return text;
  const spelling = spellingsOf(folder);
  const pattern = new RegExp(`(?:file://|(?<![\\w./~-]))${spelling}(?:([/\\\\])(?=[^\\s\`'"])|(?![\\w-]|\\.\\w))`, 'g');
  return text.replace(pattern, (_match, slash: string | undefined, offset: number) => {
    // A shell looks for a bare name on the PATH, so a program keeps its "./".
    const opensCommand = /(?:^|[;&|] ?)$/.test(text.slice(Math.max(0, offset - 2), offset));
    if (slash === undefined) return replacement || '.';
    return replacement === '' && !opensCommand ? '' : `${replacement || '.'}/`;
  });
}
