const CELL = 'button.cost';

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
