// The engine's errors, warnings and asides, beside what they concern.

import { h, refill } from "../../dom.js";

const CLASSES = { error: "problem", warning: "caveat", aside: "aside" };

/** Left alone if they are as they were, so that a screen reader does not say them again. */
export function showRemarks(host, remarks) {
  const signature = JSON.stringify(remarks);
  if (host.shownRemarks === signature) return;
  host.shownRemarks = signature;
  refill(
    host,
    remarks.map(({ kind, text, label }) =>
      h(`p.remark.${CLASSES[kind]}`, { role: kind === "error" ? "alert" : null }, label && h("b", `${label}: `), text),
    ),
  );
}

/** Mark a field's control, and say why in `host`, if that is not somebody else's to fill. */
export function markField({ control, remarks: host }, remarks, describedBy = host) {
  control.setAttribute(
    "aria-invalid",
    remarks.some((each) => each.kind === "error"),
  );
  control.setAttribute("aria-describedby", describedBy.id);
  showRemarks(host, describedBy === host ? remarks : []);
}

/** As `d3.hp`. */
export const spellPath = (path) => path.filter((each) => typeof each === "string").join(".");
