// A message about a house rule, with the way to its line.

import { button, h } from "../../dom.js";

/** Without `goTo`, as when the text has changed since, the lines are not offered. */
export const problemOf = ({ message, lines, is_fault }, goTo, ...remedies) =>
  h(
    `div.finding.${is_fault ? "problem" : "note"}`,
    h("p", message),
    h("div.row", goTo && lines.slice(0, 5).map((line) => button(`Go to line ${line}`, () => goTo(line))), remedies),
  );
