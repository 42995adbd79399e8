// Which code may run: only what the person typed, or has seen and said yes to.
// Consent is to an exact text. It is kept apart from the work, so no link, file or folder can carry it.
//
//   typed:NAME   the last text that was typed under that name
//   text:ID      one that was approved, or that was typed and is now under Earlier work

import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import * as draft from "./draft.js";
import { homesOf, newId, storedUnder } from "./keeping/homes.js";
import { Keeper, parsed } from "./keeping/keeper.js";
import { revisionOf } from "./keeping/whole.js";
import { Stopped } from "./refusals.js";

// These can make code read otherwise than it runs.
const HIDDEN = /(?![\t\n])[\p{Cf}\p{Zl}\p{Zp}\p{Cc}]/gu;

const keeper = new Keeper(newId(), {
  onRival: ({ value }) => remember(String(value)),
  onNews: () => draft.tell("files"),
});
const homes = homesOf(keeper, "consent");

/** @param {string} name */
export const isCode = (name) => name.toLowerCase().endsWith(".py");

/** @type {(prefix: string, text: unknown) => boolean} */
const isUnder = (prefix, text) => keeper.under(prefix).some((key) => keeper.get(prefix + key) === text);

/** @type {(name: string, text: unknown) => boolean} */
export const mayRun = (name, text) => !isCode(name) || isUnder("", text);

/**
 * For the person's own text. Each name has one, so typing does not fill the store.
 * @type {(name: string, text: string) => void}
 */
export function allow(name, text) {
  if (keeper.set(`typed:${name}`, text)) homes.keep();
}

/** @param {string} text */
function remember(text) {
  if (isUnder("text:", text)) return;
  keeper.set(`text:${newId()}`, text);
  homes.keep();
}

/** @param {string[]} texts No longer anywhere in the work, so they need take no room here. */
export function forget(texts) {
  for (const id of keeper.under("text:")) if (texts.includes(keeper.get(`text:${id}`))) keeper.set(`text:${id}`, null);
  homes.keep();
}

/**
 * Those of these that may run still may, whatever is typed under their names from now on.
 * @param {Record<string, string>} files
 */
export function keepTrust(files) {
  for (const [name, text] of Object.entries(files)) if (isCode(name) && mayRun(name, text)) remember(text);
}

/**
 * Show any code among these texts that may not run yet, and ask. Throws Stopped on a no.
 * @param {Record<string, string>} files
 */
export async function askToRun(files) {
  const strange = Object.entries(files).filter(([name, text]) => !mayRun(name, text));
  if (!strange.length) return;
  const content = [
    h("p", "A house rule is a Python program, and can do whatever a program can. Run it only if you trust it."),
    strange.map(([name, text]) => [h("h3", name), h("pre.code", { tabIndex: 0 }, visible(text))]),
  ];
  if (!(await dialog("Run this code?", content, ["Run it"], { wide: true, cancel: "Not now" }))) throw new Stopped();
  for (const [, text] of strange) remember(text);
}

/** @param {string} text */
const visible = (text) => text.replace(HIDDEN, (mark) => `⟨U+${mark.codePointAt(0)?.toString(16).toUpperCase()}⟩`);

/** Take what other windows have allowed. */
export const exchangeConsent = homes.exchange;

/** With what earlier releases kept in this browser. */
export async function loadConsent() {
  const approved = storedUnder("approved").flatMap(([, json]) => parsed(json));
  const texts = [...storedUnder("consent:").map(([, text]) => text), ...approved].filter(
    (text) => typeof text === "string",
  );
  keeper.receive(texts.map((text) => revisionOf(`text:${revisionOf("", text, 0).writer}`, text, 0)));
  await homes.exchange();
}
