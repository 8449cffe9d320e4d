import { asCode } from './prose.js';

export interface Command {
  command: string;
  /** Where it runs, from the repository root. */
  folder: string;
}

/** A command and what is known of it. Only `passed` and `failed` were seen to happen. */
export interface Check extends Command {
  outcome: 'passed' | 'failed' | 'claimed' | 'not-run';
  exitCode?: number | undefined;
  commit?: string | undefined;
  /** Set when the files differed from the commit: a fingerprint of how, or empty when none was taken. */
  uncommitted?: string | undefined;
  /** What someone said of a claimed check, such as "passed". */
  claim?: string | undefined;
}

const UNCOMMITTED = /with uncommitted changes(?: \(([0-9a-f]{8})\))?/i;
const LINE = /^(`+)(?!`)(.+?)\1(?!`)(?: in `([^`]+)`)? ?[-–—:]{1,2} ?(.+)$/;
const OBSERVED = /^(passed|failed),? \(?exit(?: code)? (\d+)\)?(?:,? at `?([0-9a-f]{7,64})\b)?/i;
const CLAIMED = /^claimed, not verified(?:: (.*))?/i;

/** Without the list mark. */
export function formatCheck(check: Check): string {
  return `${nameOfCommand(check)} — ${formatOutcome(check)}`;
}

export function nameOfCommand({ command, folder }: Command): string {
  return `${asCode(command)}${folder && ` in ${asCode(folder)}`}`;
}

export function formatOutcome({ outcome, exitCode, commit, uncommitted, claim }: Check): string {
  if (outcome === 'not-run') return 'not run';
  if (outcome === 'claimed') return `claimed, not verified${claim ? `: ${claim}` : ''}`;
  const changes = uncommitted === undefined ? '' : ` with uncommitted changes${uncommitted && ` (${uncommitted})`}`;
  const place = commit ? `at ${commit}${changes}` : 'with no commit';
  return `${outcome} (exit ${exitCode}) ${place}`;
}

/** Reads a list item. A typed "`npm test` - passed" has no exit code, so it is a claim. */
export function parseCheck(item: string): Check | undefined {
  const [, , code, folder = '', rest = ''] = LINE.exec(item) ?? [];
  if (code === undefined) return undefined;
  const base = { command: code.trim(), folder };
  const [, outcome, exitCode, commit] = OBSERVED.exec(rest) ?? [];
  if (outcome) {
    const changes = UNCOMMITTED.exec(rest);
    const seen = { exitCode: Number(exitCode), commit, uncommitted: changes ? (changes[1] ?? '') : undefined };
    return { ...base, outcome: outcome.toLowerCase() === 'passed' ? 'passed' : 'failed', ...seen };
  }
  if (/^not run\b/i.test(rest)) return { ...base, outcome: 'not-run' };
  const claimed = CLAIMED.exec(rest);
  if (claimed) return { ...base, outcome: 'claimed', claim: claimed[1] };
  return /^(?:passed|failed)\b/i.test(rest) ? { ...base, outcome: 'claimed', claim: rest } : undefined;
}

export function isSameCommand(a: Command, b: Command): boolean {
  return a.command === b.command && a.folder === b.folder;
}
