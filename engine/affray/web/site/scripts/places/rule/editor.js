// A textarea with line numbers, help with indentation, and marks on the lines that are at fault.

import { h, refill } from "../../dom.js";
import { newLine, retype, shift, stepBack } from "./typing.js";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/**
 * One for each rule that is shown, so that undo never brings in another rule's text.
 * @param {string} name
 * @param {string} text
 * @param {(text: string) => void} onEdit
 */
export function editor(name, text, onEdit) {
  // Tab indents only once the person is at work here, so that one passing through is not caught.
  let tabIndents = false;
  const numbers = h("div.numbers");
  const marks = h("div.marks");
  const behind = h("div.behind", { "aria-hidden": "true" }, marks, numbers);
  /** @type {HTMLTextAreaElement} */
  const area = h("textarea", {
    value: text,
    wrap: "off",
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
    dir: "ltr",
    "aria-label": `The text of ${name}`,
    "aria-describedby": "rule-keys rule-loading",
    oninput() {
      numberLines();
      onEdit(area.value);
    },
    onscroll: () => (behind.style.translate = `0 ${-area.scrollTop}px`),
    onpointerdown: () => (tabIndents = true),
    onblur: () => (tabIndents = false),
    onkeydown,
  });
  area.setSelectionRange(0, 0);

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || MODIFIERS.includes(event.key)) return;
    if (event.key !== "Tab") tabIndents = event.key !== "Escape";
    if (event.key === "Tab" && tabIndents) shift(area, event.shiftKey);
    else if (event.key === "Enter") newLine(area);
    else if (!(event.key === "Backspace" && stepBack(area))) return;
    event.preventDefault();
  }

  const lines = () => area.value.split("\n");

  function numberLines() {
    numbers.textContent = lines()
      .map((_, index) => index + 1)
      .join("\n");
  }

  /** @param {number} line */
  function reveal(line) {
    const height = parseFloat(getComputedStyle(area).lineHeight);
    area.scrollTo({ left: 0, top: line * height - area.clientHeight / 2 });
  }

  numberLines();
  return {
    name,
    element: h("div.editor", behind, area),

    /**
     * For a change that was made elsewhere.
     * @param {string} text
     */
    show(text) {
      if (area.value === text.replace(/\r\n?/g, "\n")) return;
      const { selectionStart, selectionEnd, scrollTop } = area;
      area.value = text;
      area.setSelectionRange(selectionStart, selectionEnd);
      area.scrollTop = scrollTop;
      numberLines();
    },

    /**
     * As if the person had typed it.
     * @param {string} text
     */
    retype(text) {
      retype(area, text);
      this.goTo(area.value.slice(0, area.selectionStart).trimEnd().split("\n").length);
    },

    /** @param {RuleProblem[]} problems */
    mark(problems) {
      const bands = problems.flatMap(({ lines, is_fault }) =>
        lines.map((line) => h(`div${is_fault ? ".fault" : ""}`, { style: `--line-number: ${line}` })),
      );
      refill(marks, bands);
      area.setAttribute("aria-invalid", String(problems.some((each) => each.is_fault)));
    },

    /** @param {number} line */
    goTo(line) {
      const end = lines().slice(0, line).join("\n").length;
      area.focus();
      area.setSelectionRange(end, end);
      reveal(line);
    },

    focus: () => area.focus({ preventScroll: true }),
  };
}
