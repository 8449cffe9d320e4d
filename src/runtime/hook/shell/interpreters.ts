// Code that is given on the command line. Only a plain write to a file that it spells out is seen.
import { readArguments } from './arguments.js';
import { change, type Process, type Program, programsNamed } from './process.js';

const FILE = String.raw`(?:(?:pathlib\.)?Path\()?(r?["'\x60][^"'\x60\n]{1,300}["'\x60]|\b\w{1,60})\)?`;
const WRITES = new RegExp(
  [
    String.raw`\bopen\(\s*${FILE}\s*,\s*(?:mode\s*=\s*)?["'](?:[wax]|r\+)`,
    String.raw`${FILE}\.(?:write_text|write_bytes|unlink)\(`,
    String.raw`\b(?:(?:writeFile|appendFile|unlink|rm)Sync|writeFile|appendFile|os\.remove|os\.unlink|rmtree|File\.write)\(\s*${FILE}\s*[,)]`,
  ].join('|'),
  'g',
);

function interpreter(codeOptions: string, otherValued: string): Program {
  return (process) => {
    const options = readArguments(process.args, `${codeOptions} ${otherValued}`, true);
    const [script = '-'] = options.operands;
    const code = options.get(...codeOptions.split(' ')) ?? (script === '-' ? process.input : undefined);
    return code === undefined ? process.start(options.operands) : followCode(process, code);
  };
}

function followCode(process: Process, code: string): undefined {
  for (const match of code.matchAll(WRITES)) {
    const file = match.slice(1).find(Boolean) ?? '';
    const assigned = /^\w+$/.test(file)
      ? [...code.slice(0, match.index).matchAll(new RegExp(String.raw`\b${file}\s*=\s*${FILE}\s*(?:[;\n]|$)`, 'g'))].at(
          -1,
        )?.[1]
      : file;
    change(process, 'write', [/^r?["'`](.*).$/.exec(assigned ?? '')?.[1] ?? ''], match[0].includes('rm'));
  }
}

export const INTERPRETERS: [string, Program][] = programsNamed({
  python: interpreter('-c', '-W -X'),
  'node tsx ts-node': interpreter('-e -p --eval --print', '-r --require --import --env-file'),
});
