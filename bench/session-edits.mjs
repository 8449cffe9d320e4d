// Prints the median time, in ms, from a one-line edit of a file to the findings, and the heap's growth in MB.
//
//   node --expose-gc session-edits.cjs FOLDER FILE ROUNDS
import { checkProject } from '../src/features/check/verdict.ts';
import { Session } from '../src/session/session.ts';

const [folder, file, rounds] = process.argv.slice(2);
const session = new Session(folder);
const path = session.workspace.absolute(file);
const { text } = session.workspace.read(path).decoded;
const heap = () => globalThis.gc() ?? process.memoryUsage().heapUsed / 1e6;

function edit(round) {
  const start = performance.now();
  session.edit(path, `${text}\n- Keep the reports of round ${round} short.\n`);
  session.ask(checkProject);
  return performance.now() - start;
}

session.ask(checkProject);
for (let round = 0; round < 5; round++) edit(-round);
const before = heap();
const times = Array.from({ length: Number(rounds) }, (_, round) => edit(round + 1)).sort((a, b) => a - b);
console.log(JSON.stringify({ ms: times[times.length >> 1], growth: heap() - before, heap: before }));
