// What is being compared, as the draft has it, and the files that go with it.

import { mayRun } from "../../consent.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";

/** @returns {CompareSettings} */
export function settings() {
  const { specs, seed, fights, side } = /** @type {Partial<CompareSettings>} */ (draft.get("compare", {}));
  return { specs: specs ?? [], seed: seed ?? 1, fights: fights ?? 1000, side: side ?? null };
}

/** @param {Partial<CompareSettings>} some */
export const change = (some) => draft.set("compare", { ...settings(), ...some });

/** @param {string} name */
export const isPlugin = (name) => /\.(py|toml)$/i.test(name);

/** @type {() => Partial<Encounter>} */
export const encounter = () => draft.get("encounter", {});

/**
 * The texts, by name, of the draft's files that these specs name.
 * @param {string[]} specs
 * @returns {Promise<Texts>}
 */
export async function filesFor(specs) {
  const files = ownFiles();
  const among = Object.keys(files);
  const names = among.length ? await ask("comparing.files_named", { specs, among }) : [];
  return Object.fromEntries(names.map((name) => [name, files[name]]));
}

/** @param {Texts} files */
export const allowed = (files) =>
  Object.fromEntries(Object.entries(files).filter(([name, text]) => mayRun(name, text)));

/** @param {Texts} files */
export const awaiting = (files) => Object.keys(files).filter((name) => !mayRun(name, files[name]));

/** @type {() => Texts} */
export const ownFiles = () => draft.get("files", {});

/**
 * Add a file to the draft without replacing another. Gives the name that it has there.
 * @param {string} wanted
 * @param {string} text
 */
export function addFile(wanted, text) {
  const taken = new Map(Object.entries(ownFiles()).map(([name, kept]) => [name.toLowerCase(), { name, kept }]));
  for (let number = 1; ; number++) {
    const name = number > 1 ? wanted.replace(/(?=\.[^.]*$)/, `-${number}`) : wanted;
    const rival = taken.get(name.toLowerCase());
    if (rival?.kept === text) return rival.name;
    if (rival) continue;
    draft.setFile(name, text);
    return name;
  }
}

let edits = Promise.resolve();

/**
 * Have Python change the specs. Edits wait their turn, so that a quick second click builds on the first.
 * @param {SpecEdit} operation
 * @param {object} given
 */
export function editSpecs(operation, given) {
  const edit = edits.then(async () =>
    change({ specs: await ask(`comparing.${operation}`, { specs: settings().specs, ...given }) }),
  );
  edits = edit.catch(() => {});
  return edit;
}

export const editsDone = () => edits;
