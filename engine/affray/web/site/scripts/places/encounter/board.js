// Drawing the ground and the tokens. Where everyone stands is worked out by the engine.

import { h } from "../../dom.js";
import { asText } from "./model.js";
import { seriesOf } from "./side.js";
import { isCell, mapOf } from "./terrain.js";

/** @import { Model, Row } from "./model.js" */

/** @typedef {{ row: Row, cell: MapCell, copy: number }} Token */

const MOST_CELLS_ACROSS = 1100;

/** @type {(model: Model) => Token[]} */
export function tokensOf({ rows }) {
  return rows.flatMap((row) => {
    const cells = row.checked?.cells ?? [];
    // Until the engine has placed the copies round a new cell, only the one that was moved is known.
    const { at } = row.keys;
    return (isCell(at) && String(at) !== String(cells[0]) ? [at] : cells).map((cell, copy) => ({ row, cell, copy }));
  });
}

/** @param {Row} row */
const hasCopies = (row) => (row.checked?.cells.length ?? 0) > 1;

/** @param {Token} token */
export const nameOf = ({ row, copy }) => asText(row.keys.name) + (hasCopies(row) ? ` ${copy + 1}` : "");

/**
 * On open ground: a cell more each way than the tokens take up.
 * @param {Token[]} tokens
 */
export function extentOf(tokens) {
  /** @type {(axis: number, least: number) => [number, number]} */
  const span = (axis, least) => {
    const along = tokens.length ? tokens.map(({ cell }) => cell[axis]) : [0];
    const [low, high] = [Math.min(...along), Math.max(...along)];
    const size = Math.min(Math.max(high - low + 3, least), MOST_CELLS_ACROSS);
    return [low - Math.floor((size - (high - low + 1)) / 2), size];
  };
  const [[left, width], [top, height]] = [span(0, 13), span(1, 7)];
  return { left, top, width, height };
}

/** @type {(element: HTMLElement, cell: MapCell, length?: number) => HTMLElement} */
export function place(element, [column, row], length = 1) {
  element.style.cssText = `--column: ${column}; --row: ${row}; --length: ${length}`;
  return element;
}

/** @type {(board: HTMLElement, pieces: HTMLElement, model: Model, isStale: boolean) => void} */
export function drawBoard(board, pieces, model, isStale) {
  const [lines, tokens] = [mapOf(model), tokensOf(model)];
  const { left, top, width, height } = lines.length
    ? { left: 0, top: 0, width: lines[0].length, height: lines.length }
    : extentOf(tokens);
  board.style.cssText = `--columns: ${width}; --rows: ${height}`;
  const walls = lines.flatMap((line, row) =>
    [...line.matchAll(/#+/g)].map((run) => place(h("div.wall"), [run.index, row], run[0].length)),
  );
  const drawn = tokens.map((token) => {
    const letters = [...asText(token.row.keys.name)];
    const mark = hasCopies(token.row) ? `${letters[0] ?? ""}${token.copy + 1}` : letters.slice(0, 2).join("");
    const element = h(
      `div.token.${seriesOf(model, token.row.side)}${isStale ? ".stale" : ""}`,
      { title: nameOf(token) },
      mark,
    );
    return place(element, [token.cell[0] - left, token.cell[1] - top]);
  });
  pieces.replaceChildren();
  for (const each of [...walls, ...drawn]) pieces.append(each); // A large map has more than one call can take.
}
