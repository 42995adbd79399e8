// Reading the drafts of releases that kept `{ at, value }` for each key, with all the files under one.

import { isTable, parsed } from "./keeper.js";
import { fits } from "./work.js";

/** @typedef {import("./keeper.js").Revision} Revision */

/**
 * The writer is made from the content, so reading a draft again, or another copy of it, adds nothing.
 * @type {(key: string, value: unknown, at: number) => Revision}
 */
export function revisionOf(key, value, at) {
  const writer = `whole${fingerprint(JSON.stringify([key, value]))}`;
  return { key, value, at, writer, seen: { [writer]: 1 } };
}

/**
 * FNV-1a, of 64 bits.
 * @param {string} text
 */
function fingerprint(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** @type {(json: string) => Revision[]} The folder had one file, of every key. */
export function fromFolder(json) {
  const entries = parsed(json);
  if (!isTable(entries)) return [damaged(json)];
  return Object.entries(entries).flatMap(([key, entry]) => fromEntry(key, JSON.stringify(entry)));
}

/** @type {(key: string, json: string) => Revision[]} The browser had an entry for each key. */
export function fromEntry(key, json) {
  const entry = parsed(json);
  if (!isTable(entry) || !Number.isFinite(entry.at)) return [damaged(json)];
  const found = split(key, entry.value ?? null).filter(([, value]) => value !== null);
  const whole = found.filter(([part, value]) => fits(part, value));
  return [
    ...whole.map(([part, value]) => revisionOf(part, value, entry.at)),
    ...(whole.length < found.length ? [damaged(json)] : []),
  ];
}

/** @type {(key: string, value: any) => [string, unknown][]} */
function split(key, value) {
  /** @type {(prefix: string, table: unknown) => [string, unknown][]} */
  const each = (prefix, table) =>
    isTable(table) ? Object.entries(table).map(([name, one]) => [prefix + name, one]) : [];
  if (key === "files") return isTable(value) ? each("file:", value) : [["earlier:", value]];
  if (key === "earlier") return [value].flat().map((entry) => [`earlier:${fingerprint(JSON.stringify(entry))}`, entry]);
  if (key !== "rule" || !isTable(value)) return [[key, value]];
  const { saved, ...rule } = value;
  return [[key, rule], ...each("saved:", saved)];
}

/** @param {string} text */
const damaged = (text) =>
  revisionOf(
    `earlier:${fingerprint(text)}`,
    { at: 0, setup: { files: { "damaged-draft.txt": text } }, why: "damage" },
    0,
  );
