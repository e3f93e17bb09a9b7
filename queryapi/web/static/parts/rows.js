/** @typedef {{x: number, y: number, width: number, height: number}} Cell */

/** Pixels between cells, and below each picture for its caption. */
const GAP = 8;
export const CAPTION = 28;

/**
 * Sets photos in rows that fill the width, without cropping any.
 * @param {{width?: number, height?: number}[]} photos
 * @param {number} width
 * @param {number} rowHeight The height to come nearest to.
 * @returns {Cell[]}
 */
export function layOut(photos, width, rowHeight) {
  /** @type {Cell[]} */
  const cells = [];
  /** @type {number[]} */
  let row = [];
  let y = 0;
  const filling = (/** @type {number[]} */ aspects) =>
    (width - GAP * (aspects.length - 1)) / aspects.reduce((sum, aspect) => sum + aspect, 0);
  const close = (/** @type {number} */ height) => {
    let x = 0;
    for (const aspect of row) {
      cells.push({ x: Math.round(x), y, width: Math.floor(aspect * height), height: Math.round(height) + CAPTION });
      x += aspect * height + GAP;
    }
    y += Math.round(height) + CAPTION + GAP;
    row = [];
  };
  for (const photo of photos) {
    // A very long photo gets a cell that can still be seen and clicked.
    const aspect = Math.min(Math.max((photo.width ?? 3) / (photo.height ?? 2), 0.6), 3);
    if (row.length && filling(row) * filling([...row, aspect]) < rowHeight ** 2) close(filling(row));
    row.push(aspect);
  }
  if (row.length) close(Math.min(filling(row), rowHeight * 1.1));
  return cells;
}

/**
 * The index of the first cell that reaches below y.
 * @param {Cell[]} cells
 * @param {number} y
 */
export function firstBelow(cells, y) {
  let [low, high] = [0, cells.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const cell = cells[middle];
    if (cell && cell.y + cell.height <= y) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The index of the cell that is nearest to being straight under, or over, another.
 * @param {Cell[]} cells
 * @param {Cell} from
 * @param {number} y Within the row to look in.
 */
export function nearestInRow(cells, from, y) {
  let index = Math.min(firstBelow(cells, y), cells.length - 1);
  const centre = from.x + from.width / 2;
  while (cells[index + 1]?.y === cells[index]?.y && (cells[index + 1]?.x ?? centre) < centre) index++;
  return index;
}
