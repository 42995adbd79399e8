// Opening and saving: the user's folder under the local server, and this browser's store elsewhere.

import { backend, isLocal, site } from "./backend.js";
import { dialog, notify } from "./dialogs.js";
import { button, field, h, sure } from "./dom.js";
import { ask } from "./engine.js";
import { Refusal, Stopped } from "./refusals.js";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ name: string, bytes: Bytes, version: string | null }} Opened One from elsewhere on the computer has no version.
 */

export const MAY_BE_CLEARED = "This browser may clear what a site keeps, as when it is short of room.";
const MOST_BYTES = 20e6;

export const home = isLocal ? `the folder ${site.folder}` : "this browser";
/** @param {string} text */
export const bytesOf = (text) => new TextEncoder().encode(text);

/**
 * A file's text, whatever saved it.
 * @param {{ name: string, bytes: Uint8Array }} file
 */
export const textOf = ({ name, bytes }) => ask("documents.text", { name }, { uploads: { [name]: bytes } });

/**
 * A file with one of these endings. Throws Stopped if none is picked.
 * @type {(title: string, endings: readonly string[]) => Promise<Opened>}
 */
export async function chooseFile(title, endings) {
  const names = (await backend.fileNames()).filter((name) =>
    endings.some((ending) => name.toLowerCase().endsWith(ending)),
  );
  /** @type {(() => Promise<Opened>) | undefined} */
  let chosen;
  /** @type {(event: { target: Element }, file: () => Promise<Opened>) => void} */
  const choose = (event, file) => {
    chosen = file;
    event.target.closest("dialog")?.close();
  };
  const picker = h("input", {
    type: "file",
    accept: endings.join(","),
    onchange: (event) => choose(event, () => fromComputer(sure(event.target.files)[0])),
  });
  const kept = names.map((name) =>
    h(
      "li",
      button(name, (event) => choose(event, () => fromHome(name)), "quiet"),
    ),
  );
  await dialog(title, [
    kept.length > 0 && [h("h3.eyebrow", `In ${home}`), h("ul.listing", kept)],
    field("From your computer", picker),
  ]);
  if (!chosen) throw new Stopped();
  return chosen();
}

/** @param {string} name */
export async function fromHome(name) {
  const file = await backend.readFile(name);
  if (!file) throw new Refusal(`${name} is no longer in ${home}.`);
  return { name, ...file };
}

/**
 * A File that was picked or dropped.
 * @type {(file: File) => Promise<Opened>}
 */
export async function fromComputer(file) {
  if (file.size > MOST_BYTES) throw new Refusal(`${file.name}: too large; the limit is ${MOST_BYTES / 1e6} MB.`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), version: null };
}

/**
 * Ask for a name, and before replacing a file. Resolves to { name, version }, or throws Stopped.
 * @type {(title: string, suggested: string, bytes: Bytes) => Promise<{ name: string, version: string }>}
 */
export async function saveAs(title, suggested, bytes) {
  const input = h("input", { value: suggested, required: true, spellcheck: false });
  if (!(await dialog(title, field(`Name, in ${home}`, input), ["Save"]))) throw new Stopped();
  const name = await ask("documents.name", { typed: input.value, like: suggested });
  const old = await backend.readFile(name);
  if (old && !(await dialog(`Replace ${name}?`, h("p", `There is already such a file in ${home}.`), ["Replace it"]))) {
    throw new Stopped();
  }
  const version = await backend.writeFile(name, bytes, old?.version ?? null);
  await sayItIsSaved(name, bytes);
  return { name, version };
}

/** @type {(name: string, bytes: Bytes) => Promise<void>} */
export async function sayItIsSaved(name, bytes) {
  const actions = isLocal ? undefined : { Download: () => download(name, bytes) };
  // The browser may be asking the person, who need not answer.
  const isSafe = await Promise.race([backend.keepsForGood(), new Promise((resolve) => setTimeout(resolve, 1000))]);
  const words = isSafe
    ? `Saved ${name} in ${home}.`
    : `Saved ${name} here, for now. ${MAY_BE_CLEARED} Download it to be sure.`;
  notify(words, actions);
}

/**
 * The first of `fight.jsonl`, `fight-2.jsonl` and so on that no file has.
 * @type {(stem: string, ending: string) => Promise<string>}
 */
export async function freeName(stem, ending) {
  const taken = new Set((await backend.fileNames()).map((name) => name.toLowerCase()));
  for (let number = 1; ; number++) {
    const name = `${stem}${number > 1 ? `-${number}` : ""}${ending}`;
    if (!taken.has(name.toLowerCase())) return name;
  }
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
