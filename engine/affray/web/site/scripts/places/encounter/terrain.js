// The encounter's map, as rows of "." and "#".

import { isTable, put } from "./model.js";

/** @import { Model } from "./model.js" */

export const [FLOOR, WALL] = [".", "#"];

/** @type {(model: Model) => TypedKeys} */
export const fieldOf = ({ keys }) => (isTable(keys.field) ? keys.field : {});

/**
 * None for open ground.
 * @type {(model: Model) => string[]}
 */
export function mapOf(model) {
  const { map } = fieldOf(model);
  /** @type {unknown[]} */
  const lines = typeof map === "string" ? map.trim().split("\n") : Array.isArray(map) ? map : [];
  return lines.map((line) => (typeof line === "string" ? line.trim() : "")).filter(Boolean);
}

/** @type {(model: Model, key: string, value: unknown) => void} */
export function setField(model, key, value) {
  const field = { ...fieldOf(model) };
  put(field, key, value);
  put(model.keys, "field", Object.keys(field).length ? field : undefined);
}

/** @type {(model: Model, lines: string[]) => void} */
export const setMap = (model, lines) => setField(model, "map", lines.join("\n"));

/** @type {(lines: string[], width: number, height: number) => string[]} */
export const resized = (lines, width, height) =>
  Array.from({ length: height }, (_, row) => (lines[row] ?? "").slice(0, width).padEnd(width, FLOOR));

/** @type {(lines: string[], cell: MapCell, mark: string) => string[]} */
export const painted = (lines, [column, row], mark) =>
  lines.with(row, lines[row].slice(0, column) + mark + lines[row].slice(column + 1));

/**
 * @param {unknown} value
 * @returns {value is MapCell}
 */
export const isCell = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);
/** @type {(lines: string[], cell: MapCell) => string | undefined} */
export const markAt = (lines, [column, row]) => lines[row]?.[column];

/**
 * Whoever was put where there is no floor now goes back into line.
 * @param {Model} model
 */
export function unplaceStranded(model) {
  const lines = mapOf(model);
  for (const { keys } of model.rows) if (isCell(keys.at) && markAt(lines, keys.at) !== FLOOR) delete keys.at;
}
