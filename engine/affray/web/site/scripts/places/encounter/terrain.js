// The encounter's map, as rows of "." and "#".

import { isTable, put } from "./model.js";

export const [FLOOR, WALL] = [".", "#"];

export const fieldOf = ({ keys }) => (isTable(keys.field) ? keys.field : {});

/** None for open ground. */
export function mapOf(model) {
  const { map } = fieldOf(model);
  const lines = typeof map === "string" ? map.trim().split("\n") : Array.isArray(map) ? map : [];
  return lines.filter((line) => typeof line === "string" && line.trim()).map((line) => line.trim());
}

export function setField(model, key, value) {
  const field = { ...fieldOf(model) };
  put(field, key, value);
  put(model.keys, "field", Object.keys(field).length ? field : undefined);
}

export const setMap = (model, lines) => setField(model, "map", lines.join("\n"));

export const resized = (lines, width, height) =>
  Array.from({ length: height }, (_, row) => (lines[row] ?? "").slice(0, width).padEnd(width, FLOOR));

export const painted = (lines, [column, row], mark) =>
  lines.with(row, lines[row].slice(0, column) + mark + lines[row].slice(column + 1));

export const isCell = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);
export const markAt = (lines, [column, row]) => lines[row]?.[column];

/** Whoever was put where there is no floor now goes back into line. */
export function unplaceStranded(model) {
  const lines = mapOf(model);
  for (const { keys } of model.rows) if (isCell(keys.at) && markAt(lines, keys.at) !== FLOOR) delete keys.at;
}
