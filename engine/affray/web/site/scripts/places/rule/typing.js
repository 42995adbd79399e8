// Changing a textarea's text as typing would, so that the browser's own undo goes on working.

const INDENT = "    ";

/** @type {(area: HTMLTextAreaElement, start: number, end: number, text: string) => void} */
export function type(area, start, end, text) {
  area.focus();
  area.setSelectionRange(start, end);
  if (start === end && !text) return;
  // Deprecated, but nothing else adds to the undo history.
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  area.setRangeText(text, start, end, "end");
  area.dispatchEvent(new Event("input"));
}

/**
 * Retype only the part that differs, and leave the caret at its end.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function retype(area, text) {
  const old = area.value;
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let kept = 0;
  while (kept < shorter - start && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  type(area, start, old.length - kept, text.slice(start, text.length - kept));
}

/** @type {(text: string, at: number) => number} */
const lineStart = (text, at) => (at ? text.lastIndexOf("\n", at - 1) + 1 : 0);
/** @param {HTMLTextAreaElement} area */
const beforeCaret = (area) => area.value.slice(lineStart(area.value, area.selectionStart), area.selectionStart);

/**
 * A new line as deep as this one, and deeper after a colon or an opening bracket.
 * @param {HTMLTextAreaElement} area
 */
export function newLine(area) {
  const before = beforeCaret(area);
  const deeper = /^[^#]*[:([{]\s*$/.test(before) ? INDENT : "";
  type(area, area.selectionStart, area.selectionEnd, `\n${before.match(/^[ \t]*/)?.[0]}${deeper}`);
}

/**
 * Within the indentation, Backspace takes a whole step. Says whether it did.
 * @param {HTMLTextAreaElement} area
 */
export function stepBack(area) {
  const before = beforeCaret(area);
  if (area.selectionStart !== area.selectionEnd || !/^ +$/.test(before)) return false;
  type(area, area.selectionStart - (before.length % INDENT.length || INDENT.length), area.selectionStart, "");
  return true;
}

/**
 * Move every selected line in or out by one step. With no selection, going in is typing spaces.
 * @param {HTMLTextAreaElement} area
 * @param {boolean} outwards
 */
export function shift(area, outwards) {
  const { value, selectionStart: from, selectionEnd: to } = area;
  if (from === to && !outwards) return type(area, from, to, INDENT.slice(beforeCaret(area).length % INDENT.length));
  const start = lineStart(value, from);
  const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
  const lines = value.slice(start, end);
  const shifted = outwards ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (shifted === lines) return;
  type(area, start, end, shifted);
  const caret = Math.max(start, from + shifted.length - lines.length);
  if (from === to) area.setSelectionRange(caret, caret);
  else area.setSelectionRange(start, start + shifted.length);
}
