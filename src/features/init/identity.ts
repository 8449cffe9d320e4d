import { fieldAt } from '../../document/data.js';
import { Document } from '../../document/document.js';
import { type MarkdownNode, plainTextOf } from '../../document/markdown.js';
import { sentenceSpansOf } from '../../document/sentences.js';
import { fieldsAt, parseJsonc, stringAt, textAt } from '../../references/commands/manifest-files.js';
import { crateIn } from '../../references/commands/runners/cargo.js';
import { packageIn } from '../../references/commands/runners/node-packages.js';
import { pythonProjectIn } from '../../references/commands/runners/python-projects.js';
import { findSecrets } from '../../text/secrets.js';
import { nameOf } from '../../workspace/paths.js';
import type { Workspace } from '../../workspace/workspace.js';

export interface Identity {
  name: string;
  /** What the project is, in its own words; nothing when it does not say. */
  purpose: string | undefined;
}

const MIN_PURPOSE_LENGTH = 12;
const MAX_PURPOSE_LENGTH = 300;
/** What project generators leave behind. */
const BOILERPLATE =
  /add your description|^todo|bootstrapped with|this template|generated (?:with|by|using)|^a short description|skeleton application|^a new \w+ project|^the \w+ project\.?$/i;
const NO_NAME = /^(?:readme|root|monorepo|workspace|app|project)$/i;

export function identityOf(workspace: Workspace): Identity {
  const python = pythonProjectIn(workspace, '')?.fields;
  const cargo = crateIn(workspace, '')?.fields;
  const tables = [
    fieldAt(python, 'project'),
    fieldAt(python, 'tool', 'poetry'),
    fieldAt(cargo, 'package'),
    fieldAt(cargo, 'workspace', 'package'),
    fieldsAt(workspace, 'composer.json', parseJsonc),
    packageIn(workspace, '')?.fields,
  ];
  const valuesOf = (key: string): string[] => tables.flatMap((table) => stringAt(table, key) ?? []);
  const goModule = /^module\s+(\S+?)(?:\/v\d+)?\s*$/m.exec(textAt(workspace, 'go.mod') ?? '')?.[1] ?? '';
  const readme = readmeOf(workspace);
  const title = readme.find((node) => node.type === 'heading');
  const names = [
    title?.depth === 1 ? oneLine(plainTextOf(title)) : '',
    ...[...valuesOf('name'), goModule, workspace.root].map(nameOf),
  ];
  // A private package.json beside another language's project describes its own tools.
  const isToolbox = packageIn(workspace, '')?.fields?.private === true;
  const purposes = [...(isToolbox ? openingOf(readme) : []), ...valuesOf('description'), ...openingOf(readme)].map(
    oneLine,
  );
  return {
    name:
      names.find((name) => /^[\p{L}\p{N}][\p{L}\p{N}_. -]{0,39}$/u.test(name) && !NO_NAME.test(name)) ?? 'AGENTS.md',
    purpose: purposes.find(isUsablePurpose),
  };
}

function isUsablePurpose(text: string): boolean {
  const fits = text.length >= MIN_PURPOSE_LENGTH && text.length <= MAX_PURPOSE_LENGTH;
  return fits && !BOILERPLATE.test(text) && findSecrets(text).length === 0;
}

function readmeOf(workspace: Workspace): MarkdownNode[] {
  const name = [...workspace.index.childrenOf('')].find((child) => /^readme(?:\.md|\.markdown)?$/i.test(child));
  return new Document((name && textAt(workspace, name)) ?? '').tree.children;
}

/** The first sentence of the first paragraph that is prose, if it comes before the README's second heading. */
function openingOf(children: readonly MarkdownNode[]): string[] {
  const end = children.findIndex((node, i) => node.type === 'heading' && node.depth > 1 && i > 0);
  const paragraph = children.slice(0, end < 0 ? undefined : end).find(isProse);
  const words = oneLine(paragraph ? plainTextOf(paragraph) : '');
  return sentenceSpansOf(words)
    .slice(0, 1)
    .map(({ start, end }) => words.slice(start, end));
}

/** No row of badges or links, no slogan, no call to action, and no lead-in to something below it. */
function isProse(node: MarkdownNode): boolean {
  if (node.type !== 'paragraph' || node.children.some(({ type }) => type === 'image')) return false;
  if (node.children.every(({ type }) => type === 'emphasis')) return false;
  const whole = plainTextOf(node).trim();
  const unlinked = node.children
    .filter(({ type }) => !type.startsWith('link'))
    .map(plainTextOf)
    .join('');
  const letters = unlinked.match(/\p{L}/gu)?.length ?? 0;
  return (
    letters > whole.length / 2 &&
    !/[:：?]$|\||^\W*(?:note|warning|see|visit|check out|join|welcome|please)\b/i.test(whole)
  );
}

function oneLine(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .trim();
}
