// A message about a house rule, with the way to its line.

import { button, h } from "../../dom.js";

/** @import { Children } from "../../dom.js" */

/**
 * Without `goTo`, as when the text has changed since, the lines are not offered.
 * @param {RuleProblem} problem
 * @param {((line: number) => void) | false} goTo
 * @param {Children} remedies
 */
export const problemOf = ({ message, lines, is_fault }, goTo, ...remedies) =>
  h(
    `div.finding.${is_fault ? "problem" : "note"}`,
    h("p", message),
    h("div.row", goTo && lines.slice(0, 5).map((line) => button(`Go to line ${line}`, () => goTo(line))), remedies),
  );

/**
 * An error that is at no known line.
 * @type {(error: unknown) => RuleProblem}
 */
export const problemFrom = (error) => ({
  message: error instanceof Error ? error.message : String(error),
  lines: [],
  is_fault: true,
});
