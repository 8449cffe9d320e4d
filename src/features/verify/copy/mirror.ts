import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { AgentbriefError, errorCode } from '../../../text/errors.js';
import { childOf, isInside, nameOf, parentOf, portable } from '../../../workspace/paths.js';
import type { Workspace } from '../../../workspace/workspace.js';

const CREDENTIAL_NAME =
  /^(?:\.env(?!\.(?:example|sample|template)$)(?:\..*)?|\.?credentials(?:\.json)?|(?:mcp-)?auth\.json|oauth_creds\.json|\.(?:npmrc|netrc|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)|.*\.(?:pem|key))$/i;
// It may hold a token in an address, and name programs.
const GIT_CONFIG = /\/\.git\/(?:.*\/)?config[^/]*$/i;

/**
 * Chosen paths of a machine, repeated below one folder: /home/me/a becomes BASE/home/me/a. So relative paths and the
 * order of folders mean what they meant, and one prefix maps every absolute path.
 */
export class Mirror {
  readonly base: string;
  readonly #source: Workspace;
  readonly #made = new Set<string>();
  readonly #originals = new Map<string, string>();

  constructor(source: Workspace, base: string) {
    this.#source = source;
    this.base = base;
  }

  /** A drive or a server becomes a folder. */
  inCopy(path: string): string {
    return childOf(this.base, portable(path).replace(/^([A-Za-z]):|^\/+/, '$1'));
  }

  original(path: string): string {
    const moved = this.#originals.get(path);
    if (moved || !isInside(path, this.base)) return moved ?? path;
    const rest = path.slice(this.base.length);
    return process.platform === 'win32' ? rest.replace(/^\/([A-Z])\//, '$1:/') : rest;
  }

  /**
   * Repeats a file, a link with its target, or a folder without its content. What is in the copy stays as it is, so a
   * file that was added in a cleaned form cannot be replaced through another name.
   */
  add(path: string, contentOf: (bytes: Buffer) => Buffer | string = (bytes): Buffer => bytes): void {
    const parent = parentOf(path);
    if (parent === path) return;
    const { kind, real, linkTarget } = this.#source.resolve(path);
    const isThere = kind === 'file' || kind === 'folder';
    if (!isThere && linkTarget === undefined) return;
    this.add(parent);
    const own = childOf(this.#source.resolve(parent).real, nameOf(path));
    if (this.#made.has(own)) return;
    this.#made.add(own);
    if (linkTarget !== undefined) {
      if (isThere) this.add(real, isCredential(own) ? (): string => '' : contentOf);
      this.#link(own, kind === 'loop' ? own : real, kind === 'folder');
    } else if (kind === 'folder') mkdirSync(this.inCopy(own), { recursive: true });
    else if (!existsSync(this.inCopy(own))) {
      const bytes = isCredential(own) ? undefined : this.#source.read(own)?.bytes;
      writeFileSync(this.inCopy(own), bytes ? contentOf(bytes) : '');
    }
  }

  /** Repeats a file in a place of its own. */
  addAs(path: string, pathInCopy: string): void {
    const file = this.#source.read(path);
    if (!file) return;
    this.put(pathInCopy, file.bytes);
    this.#originals.set(pathInCopy, path);
  }

  put(pathInCopy: string, content: Buffer | string): void {
    mkdirSync(parentOf(pathInCopy), { recursive: true });
    writeFileSync(pathInCopy, content);
  }

  // Each link names its final target in the copy, so none leads out of it, however it was spelt.
  #link(path: string, target: string, isFolder: boolean): void {
    try {
      symlinkSync(this.inCopy(target), this.inCopy(path), isFolder ? 'junction' : 'file');
    } catch (error) {
      // On a disk that ignores letter case, another spelling may have made it.
      if (errorCode(error) === 'EEXIST') return;
      if (errorCode(error) !== 'EPERM') throw error;
      throw new AgentbriefError(`cannot copy the link ${path}: allow links (on Windows, turn on Developer Mode)`);
    }
  }
}

/** Such a file is never opened. The copy gets an empty one. */
export function isCredential(path: string): boolean {
  return CREDENTIAL_NAME.test(nameOf(path)) || GIT_CONFIG.test(path);
}
