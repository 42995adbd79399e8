// The kinds of file that can hold an encounter or a roster.

import { Refusal } from "../../refusals.js";

export const ENDINGS = [".toml", ".json", ".csv", ".tsv", ".xlsx", ".txt", ".md"];

/** @param {string} name */
export function requireReadable(name) {
  if (ENDINGS.some((ending) => name.toLowerCase().endsWith(ending))) return name;
  throw new Refusal(
    `${name} is not a kind of file that holds combatants. Save it as one of ${ENDINGS.join(" ")}, or paste its text.` +
      " A log opens under Fight, and a program under House rule.",
  );
}
