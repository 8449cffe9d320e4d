import { replaceSpans } from '../../text/lines.js';
import { findPersonalData } from '../../text/personal-data.js';
import { isGenerated, isMixed, isRandomKey } from '../../text/secret-values.js';
import { maskSecrets } from '../../text/secrets.js';
import { type Place, screenCommand } from './checks.js';
import { excerptOf } from './format/prose.js';
import type { Probe } from './format/recorded-state.js';
import { refuseLog, refuseSecrets, type Screen } from './screen.js';
import { hashOfChunks } from './world/content-hash.js';
import type { Runner } from './world/run-command.js';

const SPEAKS_OF_SECRETS = /secret|token|passw|pwd|credential|api.?key|private.?key|vault/i;
const COMMIT_OR_VERSION = /^(?:[0-9a-f]{7,12}|[0-9a-f]{40}|v?\d+(?:\.\d+)+\S*|\d{4}-\d\d-\d\d\S*)$/;

/** Runs commands that show some outside state, and keeps enough to tell later whether they print the same. */
export async function runProbes(
  commands: readonly string[],
  screen: Screen,
  place: Place,
  run: Runner,
): Promise<Probe[]> {
  const probes: Probe[] = [];
  for (const command of commands.map((typed) => screenCommand(screen, 'a probe', typed))) {
    const { exitCode, output: printed } = await run(command, place.cwd);
    const [what, whole] = [`the output of "${command}"`, screen.tidy(printed)];
    refuseLog(what, printed);
    // The command may be all that names the secret, as in "printenv DB_PASSWORD".
    refuseSecrets(what, `${command}\n${whole}`);
    const output = shownOutput(command, whole);
    probes.push({
      command,
      folder: place.folder,
      exitCode,
      output,
      hash: output === whole ? undefined : hashOf(whole),
    });
  }
  return probes;
}

export function isSameOutput({ output, hash }: Probe, whole: string): boolean {
  return hash === undefined ? output === whole : hash === hashOf(whole);
}

/** The start of an output. Nobody reads it before it is saved, so whatever may be private is masked. */
export function shownOutput(command: string, whole: string): string {
  const text = maskSecrets(whole);
  const personal = findPersonalData(text).filter(({ start }, i, all) => start >= (all[i - 1]?.end ?? 0));
  const masks = personal.map((span) => ({ ...span, text: '[masked]' }));
  const isSensitive = SPEAKS_OF_SECRETS.test(command + whole);
  const mayBeSecret = (word: string): boolean =>
    isSensitive ? isMixed(word) || isRandomKey(word) : isGenerated(word) && !COMMIT_OR_VERSION.test(word);
  return excerptOf(
    replaceSpans(text, masks).replace(/[^\s"'`,;:=<>|()[\]{}]{8,}/g, (word) => (mayBeSecret(word) ? '[masked]' : word)),
  );
}

function hashOf(output: string): string {
  return hashOfChunks([Buffer.from(output)]);
}
