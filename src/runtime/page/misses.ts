import type { Miss, Part, Source } from '../../features/map/page-data.js';
import { counted } from '../../text/words.js';
import { at, data, sourceOf } from './data.js';
import { button, type Child, element, foldable, paged } from './dom.js';
import { go } from './place.js';

/** What the session lacks and why, the losses first. */
export function missList(parts: readonly Part[], misses: readonly Miss[]): Child {
  const cuts = parts.flatMap((part): HTMLElement[] => {
    if (!part.cut) return [];
    const { line, message, help } = part.cut;
    const { path } = sourceOf(part);
    return [row('loss', fileLink(path, line, `${path}:${line}`), `cut from this line on; ${message}`, help)];
  });
  const weighing = (...weights: Miss['weight'][]): Miss[] =>
    weights.flatMap((wanted) => misses.filter(({ weight }) => weight === wanted));
  const [lacking, waiting] = [weighing('loss', 'routine'), weighing('waiting')];
  return [
    cuts.length + lacking.length > 0 && element('div.misses', cuts, paged(lacking, missRow, 4)),
    waiting.length > 0 &&
      foldable('aside', `${counted(waiting.length, 'rule')} not set off`, () => paged(waiting, missRow, 50)),
  ];
}

export function requestList(sources: readonly Source[]): Child {
  const render = ({ path }: Source): HTMLElement => row('routine', fileLink(path), 'loads only when asked for');
  const summary = `${counted(sources.length, 'skill or manual rule', 'skills and manual rules')} on request`;
  return sources.length > 0 && foldable('aside', summary, () => paged(sources, render, 50));
}

function missRow({ path, source, message, help, weight }: Miss): HTMLElement {
  const name = source === undefined ? element('span.path', path) : fileLink(at(data.sources, source).path, 0, path);
  return row(weight, name, message, help);
}

function fileLink(file: string, line = 0, label = file): HTMLElement {
  return button('link.path', () => go({ file, line }), label);
}

function row(weight: Miss['weight'], name: HTMLElement, message: string, help?: string): HTMLElement {
  return element(`div.miss.${weight}`, element('div', name, message), help && element('div.help', help));
}
