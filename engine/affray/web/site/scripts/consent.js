// Which code may run: only what the person typed here, or has seen and said yes to.
// Consent is to an exact text and is kept in this browser alone, so no link or file can carry it.

import { storageKey } from "./backend.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { Stopped } from "./refusals.js";

// These can make code read otherwise than it runs.
const HIDDEN = /[\p{Cf}\p{Zl}\p{Zp}\x00-\x08\x0b-\x1f\x7f]/gu;

export const isCode = (name) => name.toLowerCase().endsWith(".py");

const MOST_APPROVED = 20;
const approved = () => JSON.parse(localStorage.getItem(storageKey("approved")) ?? "[]");

export const mayRun = (name, text) =>
  !isCode(name) || localStorage.getItem(storageKey(`consent:${name}`)) === text || approved().includes(text);

/** For the person's own text. Each name has one, so typing does not crowd out what was approved. */
export function allow(name, text) {
  localStorage.setItem(storageKey(`consent:${name}`), text);
}

/** Show any code among these texts that may not run yet, and ask. Throws Stopped on a no. */
export async function askToRun(files) {
  const strange = Object.entries(files).filter(([name, text]) => !mayRun(name, text));
  if (!strange.length) return;
  const content = [
    h("p", "A house rule is a Python program, and can do whatever a program can. Run it only if you trust it."),
    strange.map(([name, text]) => [h("h3", name), h("pre.code", { tabIndex: 0 }, visible(text))]),
  ];
  if (!(await dialog("Run this code?", content, ["Run it"], { wide: true, cancel: "Not now" }))) throw new Stopped();
  const texts = [...strange.map(([, text]) => text), ...approved()];
  localStorage.setItem(storageKey("approved"), JSON.stringify(texts.slice(0, Math.max(MOST_APPROVED, strange.length))));
}

const visible = (text) => text.replace(HIDDEN, (mark) => `⟨U+${mark.codePointAt(0).toString(16).toUpperCase()}⟩`);
