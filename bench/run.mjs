#!/usr/bin/env node
// Runs the measurements in bench/measurements, or only those named, and exits 1 if a figure misses its goal.
//
//   npm run bench [NAME...]
//
// A measurement is a module whose default export is a generator, plain or async, of figures:
// { name, value, unit, atMost?, atLeast?, detail? }.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const FOLDER = new URL('./measurements/', import.meta.url);

const known = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.mjs'))
  .map((file) => file.slice(0, -'.mjs'.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no measurement "${unknown}"; choose from ${known.join(', ')}.`);
  process.exit(2);
}

function meetsGoal({ value, atMost = Number.POSITIVE_INFINITY, atLeast = Number.NEGATIVE_INFINITY }) {
  return value <= atMost && value >= atLeast;
}

function describe(figure) {
  const { name, value, unit = '', atMost, atLeast, detail } = figure;
  const goals = [atLeast !== undefined && `at least ${atLeast}`, atMost !== undefined && `at most ${atMost}`];
  const notes = [...goals, detail].filter(Boolean).join('; ');
  const amount = `${Number(value.toFixed(value < 100 ? 2 : 0))} ${unit}`;
  return `${meetsGoal(figure) ? '    ' : 'MISS'} ${name.padEnd(52)} ${amount.padEnd(10)} ${notes}`.trimEnd();
}

console.log(`Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n${name}`);
  const { default: measure } = await import(new URL(`${name}.mjs`, FOLDER));
  for await (const figure of measure()) {
    console.log(describe(figure));
    if (!meetsGoal(figure)) process.exitCode = 1;
  }
}
