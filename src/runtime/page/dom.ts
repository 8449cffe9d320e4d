// Elements are built from text nodes alone. Nothing on this page is ever parsed as HTML.
import { printableLine } from '../../text/printable.js';
import { formatNumber } from '../../text/words.js';

export type Child = Node | string | false | undefined | readonly Child[];

type Attributes = Record<string, string | number | boolean | undefined>;

/** Takes a tag with its classes, as in "td.cost". Control characters and invisible ones are spelt out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag as Tag);
  if (classes.length > 0) node.className = classes.join(' ');
  append(node, children);
  return node;
}

export function withAttributes<Target extends HTMLElement>(node: Target, attributes: Attributes): Target {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  return node;
}

export function fill(node: HTMLElement, ...children: Child[]): void {
  node.replaceChildren();
  append(node, children);
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const node = element(`button.${className}`, children);
  node.addEventListener('click', onClick);
  return node;
}

/** Sets how much of its track a bar fills. The policy forbids style attributes, but not this. */
export function withShare<Target extends HTMLElement>(node: Target, share: number): Target {
  node.style.setProperty('--share', share.toFixed(4));
  return node;
}

/** Builds its content when it is first opened. */
export function foldable(className: string, summary: Child, content: () => Child, isOpen = false): HTMLDetailsElement {
  const node = element(`details.${className}`, element('summary', summary));
  const build = (): void => {
    if (node.open && node.children.length === 1) append(node, [content()]);
  };
  node.open = isOpen;
  node.addEventListener('toggle', build);
  build();
  return node;
}

/** The first items, and a button that shows the next batch. */
export function paged<Item>(
  items: readonly Item[],
  render: (item: Item, index: number) => Child,
  first: number,
  batch = 200,
): HTMLElement {
  const node = element('div.paged');
  const show = (from: number, to: number): void => {
    append(
      node,
      items.slice(from, to).map((item, i) => render(item, from + i)),
    );
    if (to >= items.length) return;
    const showMore = (): void => {
      const last = more.previousElementSibling;
      more.remove();
      show(to, to + batch);
      const next = last?.nextElementSibling;
      if (next instanceof HTMLElement) focusOn(next);
    };
    const more = button('more', showMore, `${formatNumber(items.length - to)} more`);
    node.append(more);
  };
  // A button that hides two items takes as much room as they do.
  show(0, items.length <= first + 2 ? items.length : first);
  return node;
}

/** Moves the keyboard's place to an element that need not be a control. */
export function focusOn(node: HTMLElement): void {
  if (node.tabIndex < 0) node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

function append(node: HTMLElement, children: readonly Child[]): void {
  for (const child of children) {
    if (typeof child === 'string') node.append(child.split('\t').map(printableLine).join('\t'));
    else if (child instanceof Node) node.append(child);
    else if (child) append(node, child);
  }
}
