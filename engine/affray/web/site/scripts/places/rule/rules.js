// The house rules in the draft, and which of them is in the editor.
//
// Besides `name` and `ruleset`, the draft's `rule` has, by name, the rule set that each was last
// tried on (`triedOn`) and each one's file as it was last read or written (`saved`: version, text).
// A link replaces all of `rule`, so a stranger's text never inherits the right to overwrite a file.

import { allow, isCode, mayRun } from "../../consent.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";
import { Refusal } from "../../refusals.js";
import { replaceSetup } from "../../setups.js";

export const ENDINGS = [".py", ".toml"];
export const MOST_CHARACTERS = 200_000;

export const rulesets = await ask("authoring.rulesets");

const files = () => draft.get("files", {});
const settings = () => draft.get("rule", {});
const without = (table, name) => Object.fromEntries(Object.entries(table ?? {}).filter(([key]) => key !== name));

export const names = () =>
  Object.keys(files()).filter((name) => ENDINGS.some((ending) => name.toLowerCase().endsWith(ending)));

export const textOf = (name) => files()[name];

export const savedAs = (name) => settings().saved?.[name];

/** The rule in the editor: { name, text, ruleset, mayRun }, or null if there is none. */
export function current() {
  const name = names().includes(settings().name) ? settings().name : names()[0];
  if (!name) return null;
  return { name, text: textOf(name), ruleset: ruleset(), mayRun: mayRun(name, textOf(name)) };
}

export const ruleset = () => (rulesets.includes(settings().ruleset) ? settings().ruleset : rulesets[0]);

export function show(name, tryOn = settings().triedOn?.[name] ?? ruleset()) {
  draft.set("rule", { ...settings(), name, ruleset: tryOn, triedOn: { ...settings().triedOn, [name]: tryOn } });
}

/** An edit keeps the trust that the text had: it never earns any. */
export function edit(name, text) {
  put(name, text, mayRun(name, textOf(name)));
}

export function put(name, text, isTrusted) {
  if (isTrusted && isCode(name)) allow(name, text);
  draft.set("files", { ...files(), [name]: text });
}

export function noteSaved(name, saved) {
  draft.set("rule", { ...settings(), saved: { ...settings().saved, [name]: saved } });
}

export function requireShort(name, text) {
  if (text.length > MOST_CHARACTERS) {
    throw new Refusal(
      `${name}: too long for a house rule; the limit is ${MOST_CHARACTERS.toLocaleString("en")} characters.`,
    );
  }
}

const isTaken = (name) => Object.keys(files()).some((each) => each.toLowerCase() === name.toLowerCase());

/** Keep another rule, under this name or the next free one, which is returned. */
export function add(wanted, text, isTrusted) {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = wanted.replace(/\.\w+$/, (ending) => `_${number}${ending}`);
  // Its trust is settled first, or it would show for a moment as a stranger's.
  put(name, text, isTrusted);
  return name;
}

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

export async function remove(name) {
  const compare = await compareWith(name, null);
  const next = names().find((each) => each !== name) ?? null;
  const rule = { ...forgetting(name), name: next, ruleset: settings().triedOn?.[next] ?? ruleset() };
  replaceSetup(
    { files: without(files(), name), rule, compare },
    `${name} is out of the workbench. No saved file was deleted.`,
  );
}

const forgetting = (name) => ({
  ...settings(),
  triedOn: without(settings().triedOn, name),
  saved: without(settings().saved, name),
});

async function compareWith(old, name) {
  const specs = await ask("authoring.respell", { specs: draft.get("compare", {}).specs ?? [], old, new: name });
  return { ...draft.get("compare", {}), specs };
}
