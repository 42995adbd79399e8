// Painting walls and moving tokens on a map, by pointer or by keyboard.

import { nameOf, place, tokensOf } from "./board.js";
import { FLOOR, mapOf, markAt, painted, setMap, WALL } from "./terrain.js";

/** @import { Editor } from "./editor.js" */
/** @import { Token } from "./board.js" */

/** @type {Record<string, MapCell>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * `cursor` is the element that marks a cell, and `words` says what is there.
 * @type {(editor: Editor, board: HTMLElement, cursor: HTMLElement, words: HTMLElement) => void}
 */
export function listenForPainting(editor, board, cursor, words) {
  /** @type {MapCell} */
  let at = [0, 0];
  /** @type {(Token & { isInHand?: boolean }) | null | undefined} */
  let held = null;
  /**
   * While a pointer is down. It is also what makes one stroke one step to undo.
   * @type {{ start: MapCell, mark: string, mayScroll: boolean } | null}
   */
  let stroke = null;

  const lines = () => mapOf(editor.model);
  /** @param {MapCell} cell */
  const tokenAt = (cell) => tokensOf(editor.model).find((token) => String(token.cell) === String(cell));
  /** @param {MapCell} cell */
  const opposite = (cell) => (markAt(lines(), cell) === WALL ? FLOOR : WALL);

  /** @param {MapCell} cell */
  function moveTo(cell) {
    /** @type {(value: number, size: number) => number} */
    const clamp = (value, size) => Math.max(0, Math.min(size - 1, value));
    at = [clamp(cell[0], lines()[0].length), clamp(cell[1], lines().length)];
    place(cursor, at);
  }

  /** @param {Token | null | undefined} token */
  function hold(token) {
    held = token;
    board.classList.toggle("holding", Boolean(token));
  }

  function describe() {
    const token = tokenAt(at);
    const there = token ? nameOf(token) : markAt(lines(), at) === WALL ? "wall" : "floor";
    words.textContent = `${held ? `Moving ${nameOf(held)}. ` : ""}Column ${at[0]}, row ${at[1]}: ${there}`;
  }

  /** @type {(cell: MapCell, mark: string, run: object | null) => void} */
  function paint(cell, mark, run) {
    if (tokenAt(cell) || [mark, undefined].includes(markAt(lines(), cell))) return;
    setMap(editor.model, painted(lines(), cell, mark));
    editor.edited(run);
  }

  function putDown() {
    if (!held) return;
    const { row, cell } = held;
    const other = tokenAt(at);
    hold(null);
    if (markAt(lines(), at) !== FLOOR || (other && other.row !== row) || String(cell) === String(at)) return;
    row.keys.at = at;
    editor.edited();
  }

  /** @type {(event: PointerEvent) => MapCell} */
  function cellUnder({ clientX, clientY }) {
    const { left, top, width } = board.getBoundingClientRect();
    const size = width / lines()[0].length;
    return [Math.floor((clientX - left) / size), Math.floor((clientY - top) / size)];
  }

  /**
   * A quick pointer skips cells, which would leave holes in a wall.
   * @param {MapCell} cell
   */
  function paintFrom([column, row]) {
    if (!stroke) return;
    const steps = Math.max(Math.abs(at[0] - column), Math.abs(at[1] - row), 1);
    for (let step = 0; step <= steps; step++) {
      /** @type {(from: number, to: number) => number} */
      const between = (from, to) => Math.round(from + ((to - from) * step) / steps);
      paint([between(column, at[0]), between(row, at[1])], stroke.mark, stroke);
    }
  }

  board.onpointerdown = (event) => {
    if (!lines().length || event.button || !event.isPrimary) return;
    moveTo(cellUnder(event));
    board.setPointerCapture(event.pointerId);
    if (tokenAt(at)) hold(tokenAt(at));
    // A finger that is not on a token may be scrolling the page, so nothing is painted until it lifts.
    const mayScroll = event.pointerType === "touch" && !board.classList.contains("finger-paints");
    stroke = { mark: opposite(at), mayScroll, start: at };
    if (!held && !mayScroll) paintFrom(at);
    describe();
  };
  board.onpointermove = (event) => {
    if (!stroke || !event.isPrimary) return;
    const from = at;
    moveTo(cellUnder(event));
    if (!held && !stroke.mayScroll) paintFrom(from);
    describe();
  };
  board.onpointerup = () => {
    if (!stroke) return;
    // A token that was only tapped stays in hand, and the next tap puts it down.
    if (held && String(held.cell) === String(at) && !held.isInHand) held.isInHand = true;
    else if (held) putDown();
    else if (stroke.mayScroll) paint(stroke.start, stroke.mark, stroke);
    stroke = null;
    describe();
  };
  board.onpointercancel = () => {
    stroke = null;
    hold(null);
  };
  board.onblur = () => hold(null);
  board.onfocus = () => {
    if (!lines().length) return;
    moveTo(at);
    describe();
  };
  board.onkeydown = (event) => {
    if (!lines().length || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) {
      const [across, down] = STEPS[event.key];
      const mark = markAt(lines(), at);
      moveTo([at[0] + across, at[1] + down]);
      if (event.shiftKey && mark && !held) paint(at, mark, board);
      cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === " " || event.key === "Enter") {
      if (held) putDown();
      else if (tokenAt(at)) hold(tokenAt(at));
      else paint(at, opposite(at), null);
    } else if (event.key === "Escape") hold(null);
    else return;
    event.preventDefault();
    describe();
  };
}
