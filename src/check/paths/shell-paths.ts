import { type Command, forEachChild, parse, type SyntaxNode, type Word } from 'unbash';
import type { MarkdownNode } from '../../document/markdown.js';
import type { Mention } from './mention.js';
import { looksLikePath, spellingOf } from './spelling.js';

const INTERPRETER = /^(?:node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|(?:ba|z)?sh|pwsh|source|\.)$/;
// These make or remove what they name, or name what is not in the repository: branches, images, patterns, hosts.
const NEEDS_NOTHING =
  /^(?:mkdir|touch|rm|rmdir|mv|ln|tee|echo|printf|export|git|gh|jj|docker|podman|kubectl|helm|curl|wget|ssh|scp|rsync|adb|tar|zip|unzip|sed|awk|test|\[|brew|import|from)$/;
const OUTPUT_FLAG = /^(?:-o|-O|--?(?:out|dest|target|save|log|report|export|write|cache|ignore|exclude)[\w-]*)$/;
const INPUT_FLAG = /^(?:-r|--requirement|--manifest-path)$/;
const FOLDER_FLAG =
  /^(?:(?:make|pnpm|go) -C|task -d|(?:npm|pnpm|yarn|bun|make|task|uv) --(?:prefix|cwd|dir|directory))$/;
const MAKING_VERB = /^(?:new|init|create|generate|add|clone|export|venv|make:\w+)$/;
const PROMPT = /^[ \t]*[$%>] /gm;
const PLACEHOLDER = /<[\p{L}][^<>\n]{0,80}>/gu;

/** The paths in shell text that stands at `offset` of its document. */
export function shellPathsOf(source: string, offset: number, block: MarkdownNode): Mention[] {
  const mentions: Mention[] = [];
  let folder: Mention | undefined;
  for (const command of commandsOf(source)) {
    const words = command.args.filter((argument) => argument.type === 'Word');
    if (!command.name) continue;
    words.unshift(command.name);
    const usesOf = usesIn(words);
    for (const [index, word] of words.entries()) {
      const quote = /^["']/.test(word.text) ? 1 : 0;
      // Go writes "./pkg/..." for a folder and all below it.
      const spelling = spellingOf(source.slice(word.pos + quote, word.end - quote).replace(/(?<=^\.\/.+\/)\.{3}$/, ''));
      const use = usesOf(index);
      const isMove = use === 'enter' && index === 1;
      if (!spelling || !(use === 'enter' || looksLikePath(spelling.path))) {
        if (isMove) folder = undefined;
        continue;
      }
      const start = offset + word.pos + quote;
      const { path, length } = spelling;
      const mention: Mention = { form: 'shell', start, end: start + length, path, block, under: folder, use };
      mentions.push(mention);
      if (isMove) folder = mention;
    }
  }
  return mentions;
}

function usesIn(words: readonly Word[]): (index: number) => Mention['use'] {
  const values = words.map(({ value }) => value);
  const [program = ''] = values;
  const firstVerb = values.findIndex((value) => MAKING_VERB.test(value));
  return (index) => {
    const previous = values[index - 1] ?? '';
    if (index === 0) return 'input';
    if (program === 'cd' || program === 'pushd') return index === 1 ? 'enter' : 'other';
    if (NEEDS_NOTHING.test(program) || OUTPUT_FLAG.test(previous)) return 'other';
    if ((firstVerb >= 0 && firstVerb < index) || (program === 'cp' && index === values.length - 1)) return 'other';
    if (FOLDER_FLAG.test(`${program} ${previous}`)) return 'enter';
    const isScript = INTERPRETER.test(previous) || (previous === 'run' && index === 2);
    return isScript || INPUT_FLAG.test(previous) || program === 'cp' ? 'input' : 'argument';
  };
}

function commandsOf(source: string): Command[] {
  // Prompts and placeholders would parse as commands and redirections. Their stand-ins keep every offset.
  const script = source
    .replace(PROMPT, (prompt) => ' '.repeat(prompt.length))
    .replace(PLACEHOLDER, (placeholder) => '_'.repeat(placeholder.length))
    .replaceAll('\r\n', ' \n')
    .replaceAll('\r', '\n');
  const commands: Command[] = [];
  const pending: SyntaxNode[] = [parse(script)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'Command') commands.push(node);
    // What stands under a condition or in a loop may well be absent.
    else if (/^(?:Script|Statement|AndOr|Pipeline|Subshell|CompoundList|Redirected)$/.test(node.type)) {
      forEachChild(node, (child) => pending.push(child));
    }
  }
  return commands.reverse();
}
