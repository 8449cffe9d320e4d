// Builds mdast from satteri's table of nodes. satteri's own builder gives each node three more objects for its
// position, which slows a large repository. A test holds both builders to the same tree.
import type { Nodes, ReferenceType, Root } from 'mdast';
import { createMdastHandle, dropHandle, type Features, MdastReader, serializeHandle } from 'satteri';

declare module 'mdast' {
  interface Node {
    /** Offsets into the text, which take the place of `position`. Read them with `spanOf`. */
    from?: number;
    to?: number;
  }
}

const REFERENCE_TYPES: readonly ReferenceType[] = ['shortcut', 'collapsed', 'full'];
const NO_TASK = 2;
const UNFILLED: never[] = [];

const typesByCode: Nodes['type'][] = [];

export function treeOf(text: string, features?: Features): Root {
  const table = tableOf(text, features);
  const root = nodeAt(table, 0) as Root;
  // Without recursion, because trees can be deeper than the call stack.
  const parents: { children: Nodes[] }[] = [root];
  const parentIds = [0];
  const childAt = (id: number): Nodes => {
    const node = nodeAt(table, id);
    if ('children' in node) {
      parents.push(node);
      parentIds.push(id);
    }
    return node;
  };
  for (let parent = parents.pop(); parent; parent = parents.pop()) {
    parent.children = table.getChildIds(parentIds.pop() as number).map(childAt);
  }
  return root;
}

function tableOf(text: string, features: Features | undefined): MdastReader {
  const handle = createMdastHandle(text, features);
  try {
    return new MdastReader(serializeHandle(handle));
  } finally {
    dropHandle(handle);
  }
}

function nodeAt(table: MdastReader, id: number): Nodes {
  const code = table.getNodeType(id);
  typesByCode[code] ??= table.getNode(id).typeName.replace(/^./, (first) => first.toLowerCase()) as Nodes['type'];
  const type = typesByCode[code];
  const position = table.getPosition(id);
  const from = position?.start.offset ?? 0;
  const to = position?.end.offset ?? 0;
  // Nearly all nodes are of these types, and a literal is the quickest way to make one.
  if (type === 'text' || type === 'inlineCode') return { type, from, to, value: table.fieldString(id, 0) };
  if (type === 'paragraph') return { type, from, to, children: UNFILLED };
  if (type === 'listItem') {
    const task = table.fieldU8(id, 0, NO_TASK);
    const spread = table.fieldU8(id, 1, 0) !== 0;
    return { type, from, to, children: UNFILLED, spread, checked: task === NO_TASK ? null : task === 1 };
  }
  return Object.assign({ type, from, to }, fieldsAt(table, id, type)) as Nodes;
}

// A field is addressed by its byte offset in the node's record, in which a string takes eight bytes.
function fieldsAt(table: MdastReader, id: number, type: Nodes['type']): object {
  const string = (offset: number): string => table.fieldString(id, offset);
  const children = UNFILLED;
  switch (type) {
    case 'html':
    case 'yaml':
    case 'toml':
      return { value: string(0) };
    case 'code':
      return { value: string(16), lang: string(0) || null, meta: string(8) || null };
    case 'heading':
      return { children, depth: table.fieldU8(id, 0, 1) };
    case 'list': {
      const ordered = table.fieldU8(id, 4, 0) !== 0;
      const start = ordered ? table.fieldU32(id, 0, 0) : null;
      return { children, ordered, start, spread: table.fieldU8(id, 5, 0) !== 0 };
    }
    case 'table':
      return { children, align: table.getTableAlign(id) };
    case 'link':
      return { children, url: string(0), title: string(8) || null };
    case 'image':
      return { url: string(0), alt: string(8), title: string(16) || null };
    case 'definition':
      return { url: string(0), title: string(8) || null, identifier: string(16), label: string(24) };
    case 'linkReference':
    case 'imageReference': {
      const content = type === 'linkReference' ? { children } : { alt: string(20) };
      const referenceType = REFERENCE_TYPES[table.fieldU8(id, 16, 0)];
      return { ...content, identifier: string(0), label: string(8), referenceType };
    }
    case 'footnoteDefinition':
      return { children, identifier: string(0), label: string(8) };
    case 'footnoteReference':
      return { identifier: string(0), label: string(8) };
    case 'break':
    case 'thematicBreak':
      return {};
    default:
      return { children };
  }
}
