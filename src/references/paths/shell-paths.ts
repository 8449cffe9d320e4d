import type { MarkdownNode } from '../../document/markdown.js';
import { nameOf } from '../../workspace/paths.js';
import { parseShellAsWritten, type ShellCommand } from '../commands/shell.js';
import type { Mention } from './mention.js';
import { looksLikePath, spellingOf } from './spelling.js';

/** A longer snippet is a program or data, not an instruction. */
const MAX_SNIPPET_LENGTH = 32 * 1024;
const INTERPRETER = /^(?:node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|(?:ba|z)?sh|pwsh|source|\.)$/;
const DEVELOPMENT_TOOL =
  /^(?:p?np[mx]|yarn|bunx|uvx?|poetry|pip3?|go|cargo|make|just|task|mise|bundle|rails|rspec|mix|dotnet|mvn|gradlew?|swift|flutter|dart|composer|phpunit|pytest|jest|vitest|mocha|playwright|bats|tsc|eslint|prettier|biome|ruff|black|mypy|pyright|shellcheck|cat|less|head|tail|ls|grep|rg|find|chmod|psql)$/;
// These make or remove what they name, or name what is not in the repository: branches, images, patterns, hosts.
const NEEDS_NOTHING =
  /^(?:mkdir|touch|rm|rmdir|mv|ln|tee|echo|printf|export|git|gh|jj|docker|podman|kubectl|helm|curl|wget|ssh|scp|rsync|adb|tar|zip|unzip|sed|awk|test|\[|brew|import|from)$/;
const OUTPUT_FLAG = /^(?:-o|-O|--?(?:out|dest|target|save|log|report|export|write|cache|ignore|exclude)[\w-]*)$/;
const INPUT_FLAG = /^(?:pip3? -r|uv -r|\S+ --requirement|cargo --manifest-path)$/;
const FOLDER_FLAG =
  /^(?:(?:make|pnpm|go) -C|task -d|(?:npm|pnpm|yarn|bun|make|task|uv) --(?:prefix|cwd|dir|directory))$/;
const DOTNET_PROJECT = /\.(?:slnx?|[cf]sproj)$/;
const MAKING_VERB = /^(?:new|init|create|generate|add|clone|export|venv|make:\w+)$/;

/** The paths in shell text that stands at `offset` of its document. */
export function shellPathsOf(source: string, offset: number, block: MarkdownNode): Mention[] {
  if (source.length > MAX_SNIPPET_LENGTH) return [];
  const mentions: Mention[] = [];
  let folder: Mention | undefined;
  for (const command of parseShellAsWritten(source)) {
    const uses = usesIn(command);
    for (const [index, word] of [...command.words, ...command.outputs].entries()) {
      const quote = Number(/["']/.test(source.charAt(word.start)));
      // Go writes "./pkg/..." for a folder and all below it.
      const written = source.slice(word.start + quote, word.end - quote).replace(/(?<=\w\/)\.{3}$/, '');
      const spelling = spellingOf(written);
      const use = uses[index] ?? 'output';
      const start = offset + word.start + quote;
      const mention: Mention | undefined =
        spelling && (use === 'enter' || looksLikePath(spelling.path))
          ? { form: 'shell', start, end: start + spelling.length, path: spelling.path, block, under: folder, use }
          : undefined;
      if (mention) mentions.push(mention);
      if (use === 'enter' && index === 1) folder = mention;
    }
  }
  return mentions;
}

function usesIn({ program, args }: ShellCommand): Mention['use'][] {
  const firstVerb = args.findIndex((argument) => MAKING_VERB.test(argument));
  const useOf = (index: number): Mention['use'] => {
    const previous = args[index - 1] ?? program;
    if (program === 'cd' || program === 'pushd') return index === 0 ? 'enter' : 'other';
    if (NEEDS_NOTHING.test(program) || OUTPUT_FLAG.test(previous) || (firstVerb >= 0 && firstVerb < index))
      return 'other';
    // "Updated docs/a.md" is a sample of a message or of output.
    if (/^[A-Z][a-z]+ed:?$/.test(program)) return 'other';
    if (program === 'cp') return index === args.length - 1 ? 'other' : 'input';
    if (FOLDER_FLAG.test(`${program} ${previous}`)) return 'enter';
    const isScript = INTERPRETER.test(previous) || (previous === 'run' && index === 1);
    const isProject = program === 'dotnet' && DOTNET_PROJECT.test(args[index] ?? '');
    if (isScript || isProject || INPUT_FLAG.test(`${program} ${previous}`)) return 'input';
    return INTERPRETER.test(program) || DEVELOPMENT_TOOL.test(nameOf(program)) ? 'argument' : 'sample';
  };
  return ['input', ...args.map((_, index) => useOf(index))];
}
