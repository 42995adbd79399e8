// Drawing the ground and the tokens. Where everyone stands is worked out by the engine.

import { h } from "../../dom.js";
import { asText } from "./model.js";
import { seriesOf } from "./side.js";
import { isCell, mapOf } from "./terrain.js";

const MOST_CELLS_ACROSS = 1100;

/** Each has its `row`, its `cell`, and which `copy` it is. */
export function tokensOf({ rows }) {
  return rows.flatMap((row) => {
    const cells = row.made?.cells ?? [];
    // Until the engine has placed the copies round a new cell, only the one that was moved is known.
    const hasMoved = isCell(row.keys.at) && String(row.keys.at) !== String(cells[0]);
    return (hasMoved ? [row.keys.at] : cells).map((cell, copy) => ({ row, cell, copy }));
  });
}

export const nameOf = ({ row, copy }) => asText(row.keys.name) + (row.made?.cells.length > 1 ? ` ${copy + 1}` : "");

/** On open ground: a cell more each way than the tokens take up. */
export function extentOf(tokens) {
  const span = (axis, least) => {
    const along = tokens.length ? tokens.map(({ cell }) => cell[axis]) : [0];
    const [low, high] = [Math.min(...along), Math.max(...along)];
    const size = Math.min(Math.max(high - low + 3, least), MOST_CELLS_ACROSS);
    return [low - Math.floor((size - (high - low + 1)) / 2), size];
  };
  const [[left, width], [top, height]] = [span(0, 13), span(1, 7)];
  return { left, top, width, height };
}

export function place(element, [column, row], length = 1) {
  element.style.cssText = `--column: ${column}; --row: ${row}; --length: ${length}`;
  return element;
}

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
    const mark =
      token.row.made?.cells.length > 1 ? `${letters[0] ?? ""}${token.copy + 1}` : letters.slice(0, 2).join("");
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
