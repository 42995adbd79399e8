// Taking back one change to the encounter, and leaving whatever has been done since.

import { isTable, keepSidesInOrder } from "./model.js";

/** @import { Model, Side } from "./model.js" */

const MOST_STEPS = 100;

/**
 * A copy of what the person has entered, which later edits do not reach.
 * @type {(model: Model) => Model}
 */
export const snapshot = ({ keys, sides, rows }) =>
  structuredClone({ keys, sides, rows: rows.map(({ id, side, keys }) => ({ id, side, keys })) });

/** The snapshots that the Undo button goes back through. */
export class UndoHistory {
  /** @type {Model[]} */
  #steps = [];
  /** @type {object | null} */
  #lastControl = null;

  get isEmpty() {
    return !this.#steps.length;
  }

  /**
   * A run of changes from one `control` is one step.
   * @param {Model} before
   * @param {object | null} control
   */
  record(before, control) {
    if (!control || control !== this.#lastControl) this.#steps = [...this.#steps, before].slice(-MOST_STEPS);
    this.#lastControl = control;
  }

  pop() {
    this.#lastControl = null;
    return this.#steps.pop();
  }
}

/**
 * Undo in `model` the change that lies between two snapshots. A value that has been edited since stays.
 * @type {(model: Model, before: Model, after: Model) => void}
 */
export function takeBack(model, before, after) {
  takeBackKeys(model.keys, before.keys, after.keys);
  for (const side of model.sides) {
    const [old, changed] = [twin(side, before.sides), twin(side, after.sides)];
    if (old && side.name === changed?.name) side.name = old.name;
    if (old && changed && side.retreat === changed.retreat) side.retreat = old.retreat;
  }
  const sidesNow = model.sides;
  model.sides = takeBackList(sidesNow, before.sides, after.sides, (side) => ({ ...side }));
  /**
   * Nobody is left without a side, even if it has been removed.
   * @param {Side} side
   */
  function present(side) {
    const found = twin(side, model.sides);
    if (found) return found;
    const restored = twin(side, sidesNow) ?? { ...side };
    model.sides.push(restored);
    return restored;
  }
  model.rows = takeBackList(model.rows, before.rows, after.rows, (row) => structuredClone(row));
  for (const row of model.rows) {
    const [old, changed] = [twin(row, before.rows), twin(row, after.rows)];
    if (old && changed) takeBackKeys(row.keys, old.keys, changed.keys);
    row.side = present(old && row.side.id === changed?.side.id ? old.side : row.side);
  }
  keepSidesInOrder(model);
}

/** @type {<T extends { id: number }>(item: { id: number }, among: T[]) => T | undefined} */
const twin = (item, among) => among.find((each) => each.id === item.id);

/** @type {(now: TypedKeys, before: TypedKeys, after: TypedKeys) => void} */
function takeBackKeys(now, before, after) {
  for (const key of Object.keys({ ...before, ...after })) {
    const [value, old, changed] = [now[key], before[key], after[key]];
    if (JSON.stringify(value) === JSON.stringify(changed)) {
      if (old === undefined) delete now[key];
      else now[key] = structuredClone(old);
    } else if (isTable(value)) takeBackKeys(value, isTable(old) ? old : {}, isTable(changed) ? changed : {});
  }
}

/** @type {<T extends { id: number }>(now: T[], before: T[], after: T[], copy: (item: T) => T) => T[]} */
function takeBackList(now, before, after, copy) {
  let list = now.filter((each) => twin(each, before) || !twin(each, after));
  const [oldOrder, newOrder] = [before.filter((each) => twin(each, after)), after.filter((each) => twin(each, before))];
  if (oldOrder.some((each, index) => each.id !== newOrder[index].id)) {
    const reordered = before.flatMap((each) => twin(each, list) ?? []);
    list = list.map((each) => (twin(each, before) && reordered.shift()) || each);
  }
  let next = 0;
  for (const item of before) {
    const at = list.findIndex((each) => each.id === item.id);
    if (at >= 0) next = at + 1;
    else if (!twin(item, after)) list.splice(next++, 0, copy(item));
  }
  return list;
}
