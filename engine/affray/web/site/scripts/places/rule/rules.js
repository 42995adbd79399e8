// The house rules in the draft, and which of them is in the editor.
//
// Besides `name` and `ruleset`, the draft's `rule` has the rule set that each was last tried on, in `triedOn`.

import { allow, isCode, mayRun } from "../../consent.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";
import { Refusal } from "../../refusals.js";
import { replaceSetup } from "../../setups.js";

export { MOST_CHARACTERS, noteSaved, requireShort, savedAs } from "../../outside.js";

/** @typedef {{ name: string, text: string, ruleset: string, mayRun: boolean }} Rule */

export const ENDINGS = [".py", ".toml"];

export const rulesets = await ask("authoring.rulesets");

/** @type {() => Texts} */
const files = () => draft.get("files", {});
const settings = () => draft.get("rule", {});
/** @type {<T>(table: Record<string, T> | undefined, name: string) => Record<string, T>} */
const without = (table, name) => Object.fromEntries(Object.entries(table ?? {}).filter(([key]) => key !== name));

export const names = () =>
  Object.keys(files()).filter((name) => ENDINGS.some((ending) => name.toLowerCase().endsWith(ending)));

/** @type {(name: string) => string} */
export const textOf = (name) => draft.get(`file:${name}`);

/**
 * The rule in the editor, or null if there is none.
 * @type {() => Rule | null}
 */
export function current() {
  const name = names().includes(settings().name) ? settings().name : names()[0];
  if (!name) return null;
  return { name, text: textOf(name), ruleset: ruleset(), mayRun: mayRun(name, textOf(name)) };
}

/** @type {() => string} */
export const ruleset = () => (rulesets.includes(settings().ruleset) ? settings().ruleset : rulesets[0]);

/** @type {(name: string, tryOn?: string) => void} */
export function show(name, tryOn = settings().triedOn?.[name] ?? ruleset()) {
  draft.set("rule", { ...settings(), name, ruleset: tryOn, triedOn: { ...settings().triedOn, [name]: tryOn } });
}

/**
 * An edit keeps the trust that the text had: it never earns any.
 * @type {(name: string, text: string) => void}
 */
export function edit(name, text) {
  put(name, text, mayRun(name, textOf(name)));
}

/** @type {(name: string, text: string, isTrusted: boolean) => void} */
function put(name, text, isTrusted) {
  if (isTrusted && isCode(name)) allow(name, text);
  draft.setFile(name, text);
}

/** @param {string} name */
const isTaken = (name) => Object.keys(files()).some((each) => each.toLowerCase() === name.toLowerCase());

/**
 * Keep another rule, under this name or the next free one, which is returned.
 * @type {(wanted: string, text: string, isTrusted: boolean) => string}
 */
export function add(wanted, text, isTrusted) {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = wanted.replace(/\.\w+$/, (ending) => `_${number}${ending}`);
  // Its trust is settled first, or it would show for a moment as a stranger's.
  put(name, text, isTrusted);
  return name;
}

/** @type {(old: string, name: string) => Promise<void>} */
export async function rename(old, name) {
  if (name === old) return;
  if (isTaken(name) && name.toLowerCase() !== old.toLowerCase())
    throw new Refusal(`You already have a rule called ${name}.`);
  const compare = await compareWith(old, name);
  if (isCode(old) && mayRun(old, textOf(old))) allow(name, textOf(old));
  const renamed = Object.entries(files()).map(([each, text]) => [each === old ? name : each, text]);
  const rule = { ...forgetting(old), name };
  replaceSetup({ files: Object.fromEntries(renamed), rule, compare }, `${old} is now ${name}.`);
}

/** @param {string} name */
export async function remove(name) {
  const compare = await compareWith(name, null);
  const next = names().find((each) => each !== name) ?? null;
  const rule = { ...forgetting(name), name: next, ruleset: (next && settings().triedOn?.[next]) ?? ruleset() };
  replaceSetup(
    { files: without(files(), name), rule, compare },
    `${name} is out of the workbench. No saved file was deleted.`,
  );
}

/** @param {string} name */
const forgetting = (name) => ({
  ...settings(),
  triedOn: without(settings().triedOn, name),
});

/** @type {(old: string, name: string | null) => Promise<object>} */
async function compareWith(old, name) {
  const specs = await ask("authoring.respell", { specs: draft.get("compare", {}).specs ?? [], old, new: name });
  return { ...draft.get("compare", {}), specs };
}
