import { posix } from 'node:path';
import type { Case } from '../cases.js';
import type { Dice } from './dice.js';
import { FRONT_MATTER_FORMS, GLOBS, IMPORT_FORMS, PROSE, SCOPE_FORMS } from './wording.js';

const SUBFOLDERS = ['a', 'a/b', 'a/b/c', 'a-admin', 'Apps', '.hidden', 'two words', 'node_modules/p'];
const DOCUMENTS = [
  ...['doc.md', 'doc.md', 'more.md', 'more.md', 'docs/guide.md', 'notes.txt', 'Makefile', 'rule.mdc', 'data.JSON'],
  ...['1st.md', '_part.md', 'my notes.md', 'é.md', 'AGENTS.md'],
];
const UTF16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

/** Grows a random case: a repository with folders around it, and whatever an agent's recipe adds. */
export class Builder {
  readonly dice: Dice;
  readonly root: string;
  readonly cwd: string;
  /** The root and the folders in it. */
  readonly folders: string[];
  readonly files: Case['files'] = {};
  readonly env: Record<string, string> = {};
  readonly git: string[] = [];
  readonly touch: string[] = [];
  /** The checkout that `root` belongs to. */
  checkout: string;
  unordered = false;
  readonly #texts: string[] = [];
  #markers = 0;

  constructor(dice: Dice) {
    this.dice = dice;
    this.root = dice.pick(['work/repo', 'work/repo', 'work/repo', 'home/code/repo', 'work/main/trees/repo']);
    this.checkout = this.root;
    this.folders = [this.root, ...SUBFOLDERS.map((folder) => `${this.root}/${folder}`)];
    this.cwd = posix.join(this.root, dice.pick(['.', '.', '.', 'a', 'a', 'a/b', 'a/b/c', 'Apps']));
    this.#addRepositories();
    for (const folder of dice.several(1, 4, () => this.folder())) {
      const path = `${folder}/${dice.pick(['x.ts', 'x.ts', 'y.py'])}`;
      this.put(path, 'plain text\n');
      this.touch.push(path);
    }
    if (dice.chance(0.15) && this.put(`${this.cwd}/linked`, { symlink: `<<root>>/${this.root}/Apps` })) {
      if (this.put(`${this.root}/Apps/z.ts`, 'plain text\n')) this.touch.push(`${this.cwd}/linked/z.ts`);
    }
    if (dice.chance(0.2))
      this.put(`${dice.pick([this.root, this.cwd])}/.gitignore`, `${dice.pick(['*.md', 'b/', '*.py'])}\n`);
  }

  get hasRepository() {
    return this.git.includes(this.checkout) && !Object.keys(this.files).some((name) => /\/[ab]\/\.git$/.test(name));
  }

  /** Most often one on the way to the deepest folder. */
  folder() {
    return this.dice.pick(this.dice.chance(0.6) ? this.folders.slice(0, 4) : this.folders);
  }

  /** The same, and now and then one outside the repository. */
  anyFolder() {
    return this.dice.chance(0.85) ? this.folder() : this.dice.pick([posix.dirname(this.root), 'home', this.checkout]);
  }

  marker() {
    return `ZQ${String(++this.#markers % 1000).padStart(3, '0')}`;
  }

  /** Unless that would take another's place, or lie below a file or a link. */
  put(path: string, content: Case['files'][string]) {
    const name = path.replace(/\/$/, '');
    const clashes = (other: string) =>
      `${other}/`.startsWith(`${name}/`) || (!other.endsWith('/') && name.startsWith(`${other}/`));
    if (Object.keys(this.files).some(clashes)) return false;
    this.files[path] = content;
    return true;
  }

  json(path: string, value: object) {
    this.put(path, `${JSON.stringify(value, null, 1)}\n`);
  }

  /** An instruction file in one of the states that they are found in. */
  instructions(path: string, frontMatter = this.dice.chance(0.1) ? this.frontMatter(['title', 'paths']) : '') {
    const { dice } = this;
    const earlier = this.#texts.length > 0 ? dice.pick(this.#texts) : undefined;
    const linkTo = (target: string) => ({ symlink: this.#reference(path, target, dice.chance(0.2)) });
    const roll = dice.between(0, 99);
    if (roll < 4) this.put(path, dice.pick(['', ' \n\n', '<!-- nothing -->\n']));
    else if (roll < 6) this.put(path, { symlink: dice.pick(['nowhere.md', 'nowhere.md', posix.basename(path)]) });
    else if (roll < 7) this.put(`${path}/`, '');
    else if (roll < 16 && earlier) this.put(path, linkTo(earlier));
    else if (roll < 21 && earlier) this.put(path, this.files[earlier] ?? '');
    else if (roll < 26) this.put(path, linkTo(this.#document(dice.chance(0.5) ? 'elsewhere' : this.folder(), 1)));
    else if (roll < 30) this.put(path, '@AGENTS.md\n');
    else this.#write(path, frontMatter, 0);
  }

  /** Some of these names, in random folders. */
  scatter(low: number, high: number, names: string[]) {
    this.dice.several(low, high, () => this.instructions(`${this.anyFolder()}/${this.dice.pick(names)}`));
  }

  frontMatter(keys: string[], more = '') {
    const { dice } = this;
    const scope = dice.pick(SCOPE_FORMS).replace(/[KG]/g, (slot) => dice.pick(slot === 'K' ? keys : GLOBS));
    return this.#marked(dice.pick(FRONT_MATTER_FORMS)).replace('%', () => scope + more);
  }

  /** A file of about this size, with a marker at each end and some between. */
  large(path: string, bytes: number) {
    const part = () => `${this.marker()}\n<<pad ${Math.floor(bytes / 128) * 32}>>`;
    this.put(path, `${part()}${part()}${part()}${part()}${this.marker()}\n`);
  }

  #write(path: string, frontMatter: string, depth: number) {
    const { dice } = this;
    if (!this.put(path, '')) return;
    const imports = dice.several(0, dice.chance(depth === 0 ? 0.6 : 0.75) && depth < 10 ? (depth ? 1 : 3) : 0, () =>
      this.#import(path, depth),
    );
    const blocks = [...imports, ...dice.several(1, 3, () => this.#marked(dice.pick(PROSE)))];
    const shuffled = blocks.map(() => '').map(() => blocks.splice(dice.between(0, blocks.length - 1), 1));
    const text = `${frontMatter}${shuffled.join(dice.pick(['\n\n', '\n\n', '\n']))}${dice.pick(['\n', '\n', ''])}`;
    this.files[path] = this.#saved(text);
    this.#texts.push(path);
  }

  #saved(text: string) {
    const roll = this.dice.between(0, 99);
    if (roll < 6) return text.replaceAll('\n', '\r\n');
    if (roll < 10) return `\ufeff${text}`;
    if (roll >= 14 || text.includes('<<root>>')) return text;
    const bytes = roll < 12 ? UTF16(text) : Buffer.concat([Buffer.from(text), Buffer.from([0x0a, 0xe9, 0x0a])]);
    return { base64: bytes.toString('base64') };
  }

  #import(from: string, depth: number) {
    const { dice } = this;
    const here = posix.dirname(from);
    const roll = dice.between(0, 99);
    let target = `${here}/missing.md`;
    if (roll < 55) target = this.#document(here, depth + 1);
    else if (roll < 75) target = this.#document(this.anyFolder(), depth + 1);
    else if (roll < 90 && this.#texts.length > 0) target = dice.pick(this.#texts);
    else if (roll < 94) target = dice.pick([from, here]);
    const inHome = target.startsWith('home/') && dice.chance(0.5);
    const written = inHome ? target.replace('home', '~') : this.#reference(from, target, dice.chance(0.1));
    const spelt = `${/^\w/.test(written) && dice.chance(0.2) ? './' : ''}${written}`;
    const form = depth > 0 && dice.chance(0.7) ? '@%' : dice.pick(IMPORT_FORMS);
    return form.replaceAll('%', () => (dice.chance(0.7) ? spelt.replaceAll(' ', '\\ ') : spelt));
  }

  #document(folder: string, depth: number) {
    const name = depth > 1 && this.dice.chance(0.7) ? `part${depth}.md` : this.dice.pick(DOCUMENTS);
    const path = `${folder}/${name}`;
    this.#write(path, this.dice.chance(0.1) ? this.frontMatter(['paths']) : '', depth);
    return path;
  }

  #reference(from: string, target: string, isAbsolute: boolean) {
    return isAbsolute ? `<<root>>/${target}` : posix.relative(`/${posix.dirname(from)}`, `/${target}`) || '.';
  }

  #marked(form: string) {
    return form.replaceAll('$', () => this.marker());
  }

  #addRepositories() {
    const { dice, root } = this;
    if (root.startsWith('work/main/') || dice.chance(0.05)) {
      this.checkout = 'work/main';
      const state = 'work/main/.git/worktrees/repo';
      this.git.push(this.checkout);
      this.put(`${root}/.git`, `gitdir: <<root>>/${state}\n`);
      this.put(`${state}/HEAD`, 'ref: refs/heads/other\n');
      this.put(`${state}/commondir`, '../..\n');
      this.put(`${state}/gitdir`, `<<root>>/${root}/.git\n`);
    } else if (dice.chance(0.85)) this.git.push(root);
    const inner = `${root}/${dice.pick(['a', 'a/b'])}`;
    const roll = dice.between(0, 99);
    if (roll < 12) this.git.push(inner);
    else if (roll < 15) this.put(`${inner}/.git/`, '');
    else if (roll < 18) this.put(`${inner}/.git`, dice.pick(['junk\n', 'gitdir: nowhere\n']));
  }
}
