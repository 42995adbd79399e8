// The engine's errors, warnings and asides, beside what they concern.

import { h, refill } from "../../dom.js";

/** @typedef {Pick<Remark, "kind" | "text"> & { label?: string }} ShownRemark */

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();
const CLASSES = { error: "problem", warning: "caveat", aside: "aside" };

/**
 * Left alone if they are as they were, so that a screen reader does not say them again.
 * @type {(host: Element, remarks: ShownRemark[]) => void}
 */
export function showRemarks(host, remarks) {
  const signature = JSON.stringify(remarks);
  if (shown.get(host) === signature) return;
  shown.set(host, signature);
  refill(
    host,
    remarks.map(({ kind, text, label }) =>
      h(`p.remark.${CLASSES[kind]}`, { role: kind === "error" ? "alert" : null }, label && h("b", `${label}: `), text),
    ),
  );
}

/**
 * Mark a field's control, and say why in `host`, if that is not somebody else's to fill.
 * @param {{ control: Element, remarks: Element }} field
 * @param {ShownRemark[]} remarks
 */
export function markField({ control, remarks: host }, remarks, describedBy = host) {
  control.setAttribute("aria-invalid", String(remarks.some((each) => each.kind === "error")));
  control.setAttribute("aria-describedby", describedBy.id);
  showRemarks(host, describedBy === host ? remarks : []);
}

/**
 * As `d3.hp`.
 * @param {Remark["path"]} path
 */
export const spellPath = (path) => path.filter((each) => typeof each === "string").join(".");
