// Follows a shell script through every branch, and records what it would start and change.
import {
  type AndOr,
  type Assignment,
  type Command,
  forEachChild,
  type ParsedScript,
  parse,
  type Redirection,
  type SyntaxNode,
  type While,
} from 'unbash';
import { AgentbriefError, causeOf } from '../../../text/errors.js';
import { resolvePath } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { pathFrom, realPathOf } from '../disk.js';
import { type Effects, type Git, UNKNOWN } from '../effects.js';
import { programOf, readArguments } from './arguments.js';
import { outcomeOf } from './conditions.js';
import { startAfterDashes } from './launchers.js';
import { MAY_CHANGE } from './powershell.js';
import { change, type Place, textOfFile, type World } from './process.js';
import { PROGRAMS } from './programs.js';
import { FIELD_BREAK, fieldsOf, type Scope, textOf, textOfParts } from './words.js';

/** Loops within loops multiply, and a hook that runs out of time is passed over in silence. */
const MAX_STEPS = 200_000;
const WRITING_REDIRECTS = new Set(['>', '>>', '>|', '&>', '&>>', '<>', '>&']);

/** `isForeign` is for a script of another shell, whose syntax errors say little. */
export function effectsOfScript(script: string, cwd: string, disk: Workspace, git: Git, isForeign = false): Effects {
  const world: World = {
    disk,
    git,
    changes: [],
    runs: [],
    inputs: [],
    unread: [],
    written: new Map(),
    searches: new Map(),
  };
  try {
    const parsed = parse(script);
    const [error] = parsed.errors ?? [];
    if (error && (!isForeign || MAY_CHANGE.test(script))) world.unread.push({ text: script, cause: error.message });
    new Shell(world, cwd, { steps: MAX_STEPS }).run(parsed);
  } catch (error) {
    world.unread.push({ text: script, cause: causeOf(error), isNotable: true });
  }
  return world;
}

class Shell implements Scope, Place {
  readonly world: World;
  readonly disk: Workspace;
  cwd: string;
  readonly #budget: { steps: number };
  #variables = new Map<string, string>();
  #functions = new Map<string, SyntaxNode>();
  #earlierFolders: string[] = [];

  constructor(world: World, cwd: string, budget: { steps: number }) {
    this.world = world;
    this.disk = world.disk;
    this.cwd = cwd;
    this.#budget = budget;
  }

  variable(name: string): string | undefined {
    return name === 'PWD' ? this.cwd : (this.#variables.get(name) ?? this.disk.user?.env[name]);
  }

  substitute(script: ParsedScript | undefined): string {
    return script ? this.#fork().run(script) : UNKNOWN;
  }

  /** Returns what the node prints. */
  run(node: SyntaxNode, input = UNKNOWN): string {
    if (this.#budget.steps-- < 0) throw new AgentbriefError('the command takes too many steps to follow');
    switch (node.type) {
      case 'Command':
        return this.#redirect(node.redirects, input, (given) => this.#runCommand(node, given));
      case 'Redirected':
        return this.#redirect(node.redirects, input, (given) => this.run(node.command, given));
      case 'Pipeline':
        if (node.commands.length === 1) return this.#runChildren(node, input);
        return node.commands.reduce((piped, command) => this.#fork().run(command, piped), input);
      case 'Subshell':
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        return this.#fork().#runChildren(node, input);
      case 'Statement':
        return (node.background ? this.#fork() : this).run(node.command, input);
      case 'For':
        return (node.wordlist?.flatMap((word) => fieldsOf(word, this)) ?? [UNKNOWN])
          .map((value) => {
            this.#variables.set(node.name.value, value);
            return this.run(node.body, input);
          })
          .join('');
      case 'AndOr':
        return this.#runAndOr(node, input);
      case 'If': {
        const outcome = outcomeOf(node.clause, this);
        if (outcome === undefined) return this.#runChildren(node, input);
        return (outcome ? [node.then] : [...node.elif, node.else ?? []].flat())
          .map((it) => this.run(it, input))
          .join('');
      }
      case 'While':
        return this.#runWhile(node, input);
      case 'Function':
        this.#functions.set(node.name.value, node.body);
        return '';
      default:
        return this.#runChildren(node, input);
    }
  }

  #runChildren(node: SyntaxNode, input: string): string {
    let output = '';
    forEachChild(node, (child) => {
      output += this.run(child, input);
    });
    return output;
  }

  #runAndOr({ commands, operators }: AndOr, input: string): string {
    let outcome: boolean | undefined;
    let output = '';
    for (const [index, command] of commands.entries()) {
      if (outcome === (operators[index - 1] === '||')) continue;
      // A "cd" before the test is taken to work. "a && false" is false whatever a does.
      const isFirst = commands.slice(0, index).every((it) => it.type === 'Command' && it.name?.text === 'cd');
      const own = outcomeOf(command, this);
      outcome = isFirst || own === (operators[index - 1] === '||') ? own : undefined;
      output += this.run(command, input);
    }
    return output;
  }

  #runWhile({ clause, body }: While, input: string): string {
    const lines = input.split('\n').filter(Boolean);
    return (lines.length > 0 ? lines : [UNKNOWN]).map((line) => this.run(clause, line) + this.run(body)).join('');
  }

  #fork(): Shell {
    const shell = new Shell(this.world, this.cwd, this.#budget);
    shell.#variables = new Map(this.#variables);
    shell.#functions = new Map(this.#functions);
    return shell;
  }

  #redirect(redirects: readonly Redirection[], piped: string, run: (input: string) => string): string {
    let input = piped;
    let outputFile: string | undefined;
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        input = redirect.body.parts ? textOfParts(redirect.body.parts, this) : redirect.body.text;
        if (redirect.operator === '<<-') input = input.replace(/^\t+/gm, '');
        continue;
      }
      const [part] = redirect.target?.parts ?? [];
      if (redirect.operator === '<' && part?.type === 'ProcessSubstitution') {
        input = this.substitute(part.script);
        continue;
      }
      const names = redirect.target ? fieldsOf(redirect.target, this) : [];
      const [name = ''] = names;
      if (redirect.type === 'HereString') input = names.join(' ');
      else if (redirect.operator === '<') {
        input = textOfFile(this, name);
        this.world.inputs?.push(pathFrom(this.cwd, name));
      } else if (WRITING_REDIRECTS.has(redirect.operator) && !(redirect.operator === '>&' && /^\d*-?$/.test(name))) {
        change(this, 'write', names);
        if (!redirect.descriptor && redirect.operator === '>') outputFile = pathFrom(this.cwd, name);
      }
    }
    const output = run(input);
    if (outputFile === undefined) return output;
    this.world.written.set(realPathOf(this.disk, outputFile), output);
    return '';
  }

  #runCommand({ name, prefix, args }: Command, input: string): string {
    // As arguments, assignments come only after "export" and its like.
    const words = [...(name ? [name] : []), ...args].flatMap((word) =>
      word.type === 'Word' ? fieldsOf(word, this) : this.#assign(word),
    );
    const assignments = prefix.filter((node) => node.type === 'Assignment');
    const shell = name && assignments.length > 0 ? this.#fork() : this;
    for (const assignment of assignments) shell.#assign(assignment);
    return words.length > 0 ? shell.#start(words, input) : '';
  }

  #assign({ name, value, append }: Assignment): [] {
    const text =
      value.type === 'Word'
        ? textOf(value, this)
        : value.elements.flatMap((word) => fieldsOf(word, this)).join(FIELD_BREAK);
    this.#variables.set(name, append ? UNKNOWN : text);
    return [];
  }

  #start(words: string[], input: string): string {
    const [name = '', ...args] = words;
    const { world, cwd } = this;
    const body = this.#functions.get(name);
    if (body) {
      // A function that calls itself is followed once.
      const shell = this.#withArguments(words);
      shell.#functions.delete(name);
      return shell.run(body, input);
    }
    world.runs.push({ words, cwd });
    const start = (inner: string[], folder = '.'): string => {
      const shell = this.#fork();
      shell.#goTo(folder);
      return inner.length > 0 ? shell.#start(inner, input) : UNKNOWN;
    };
    const startShell = (script: string, given: string[] = [], folder = '.'): string => {
      const shell = this.#withArguments(given);
      shell.#goTo(folder);
      return shell.run(parse(script), input);
    };
    const program = programOf(name);
    const process = { world, cwd, args, input, start, startShell };
    const known = PROGRAMS.get(program);
    return (
      this.#runBuiltIn(program, args, input) ?? (known ? known(process) : startAfterDashes(program, process)) ?? UNKNOWN
    );
  }

  #withArguments(words: readonly string[]): Shell {
    const shell = this.#fork();
    for (const [index, word] of words.entries()) shell.#variables.set(String(index), word);
    for (const all of ['@', '*']) shell.#variables.set(all, words.slice(1).join(FIELD_BREAK));
    return shell;
  }

  /** The commands that change the shell itself. Undefined for any other. */
  #runBuiltIn(name: string, args: string[], input: string): string | undefined {
    if (name === 'eval') return this.run(parse(args.join(' ')), input);
    if (name === 'read') {
      const { operands } = readArguments(args, '-d -n -p -t -u');
      for (const variable of operands) this.#variables.set(variable, operands.length === 1 ? input.trim() : UNKNOWN);
    } else if (/^(?:popd|pop-location)$/.test(name)) this.#goTo(this.#earlierFolders.pop() ?? UNKNOWN);
    else if (/^(?:cd|pushd|(?:set|push)-location)$/.test(name)) {
      const [folder = this.variable('HOME') ?? UNKNOWN] = readArguments(args).operands;
      if (name.startsWith('push')) this.#earlierFolders.push(this.cwd);
      this.#goTo(folder === '-' ? (this.#variables.get('OLDPWD') ?? UNKNOWN) : folder);
    } else return undefined;
    return '';
  }

  #goTo(folder: string): void {
    const path = pathFrom(this.cwd, folder);
    this.#variables.set('OLDPWD', this.cwd);
    this.cwd = path.startsWith(UNKNOWN) ? UNKNOWN : resolvePath('', path);
  }
}
