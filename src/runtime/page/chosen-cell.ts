import { withAttributes } from './dom.js';

const CELL = 'button.cost';

/** Makes one cell the chosen one, and the table's stop for Tab. */
export function markChosen(body: HTMLElement, row: HTMLElement | undefined, column: number): HTMLElement | undefined {
  const earlier = body.querySelector('[aria-current]');
  earlier?.removeAttribute('aria-current');
  earlier?.setAttribute('tabindex', '-1');
  body.querySelector('.chosen')?.classList.remove('chosen');
  row?.classList.add('chosen');
  const cell = row?.querySelectorAll<HTMLElement>(CELL)[column];
  return cell && withAttributes(cell, { 'aria-current': true, tabindex: 0 });
}

/** Scrolls the table's pane alone: in a narrow window the reader below it may be what is in use. */
export function revealChosen(body: HTMLElement): void {
  const [row, pane] = [body.querySelector('.chosen'), body.closest('.content')];
  if (!row || !pane) return;
  const [{ top, bottom, height }, frame] = [row.getBoundingClientRect(), pane.getBoundingClientRect()];
  const margin = 2 * height;
  pane.scrollTop += Math.min(0, top - frame.top - margin) + Math.max(0, bottom + margin - frame.bottom);
}

/** The table is one stop for Tab. Inside it, the arrow keys, Home, End and the page keys choose a cell. */
export function moveByArrows(body: HTMLTableSectionElement): void {
  body.addEventListener('keydown', (event) => {
    if (event.altKey || event.metaKey || !(event.target instanceof HTMLElement)) return;
    const { target } = event;
    const rows = [...body.rows]
      .map((row) => [...row.querySelectorAll<HTMLElement>(CELL)])
      .filter(({ length }) => length);
    const row = rows.findIndex((cells) => cells.includes(target));
    const column = rows[row]?.indexOf(target);
    if (column === undefined) return;
    const last = rows.length - 1;
    const moves: Record<string, [number, number]> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [Math.max(0, row - 10), column],
      PageDown: [Math.min(last, row + 10), column],
      Home: [0, column],
      End: [last, column],
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    rows[move[0]]?.[move[1]]?.click();
  });
}
