import { type Place, screenCommand } from './checks.js';
import type { Probe } from './format/recorded-state.js';
import type { Screen } from './screen.js';
import type { Runner } from './world/run-command.js';

/** Runs commands that show some outside state, and keeps what they print. */
export async function runProbes(
  commands: readonly string[],
  screen: Screen,
  place: Place,
  run: Runner,
): Promise<Probe[]> {
  const screened = commands.map((typed) => ({ typed, command: screenCommand(screen, 'a probe', typed, place) }));
  const probes: Probe[] = [];
  for (const { typed, command } of screened) {
    const { exitCode, output } = await run(typed, place.cwd);
    probes.push({ command, folder: place.folder, exitCode, output: screen.pass(`the output of "${command}"`, output) });
  }
  return probes;
}
