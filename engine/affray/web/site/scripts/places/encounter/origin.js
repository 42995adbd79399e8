// The TOML file that the encounter came from, so that saving keeps its name and its comments.

import * as draft from "../../draft.js";
import { asText, isTable } from "./model.js";

/** @typedef {{ name: string, text: string, isInHome: boolean }} Origin */

/** A link or Earlier work may bring in another encounter, so the file is tied to this one's title. */
function title() {
  const encounter = draft.get("encounter");
  return asText(isTable(encounter) ? encounter.name : "");
}

/** @returns {Origin | null} */
export function originalFile() {
  const kept = draft.get("encounterFile");
  return kept?.title === title() ? kept : null;
}

/** @param {Origin | null} origin */
export const setOriginalFile = (origin) => draft.set("encounterFile", origin && { ...origin, title: title() });
