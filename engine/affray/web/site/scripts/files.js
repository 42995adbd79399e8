// Opening and saving: the user's folder under the local server, and this browser's store elsewhere.

import { backend, isLocal, site } from "./backend.js";
import { dialog, notify } from "./dialogs.js";
import { button, field, h } from "./dom.js";
import { ask } from "./engine.js";
import { Refusal, Stopped } from "./refusals.js";

const MOST_BYTES = 20e6;

export const home = isLocal ? `the folder ${site.folder}` : "this browser";
export const bytesOf = (text) => new TextEncoder().encode(text);

/** A file's text, whatever saved it. */
export const textOf = ({ name, bytes }) => ask("documents.text", { name }, { uploads: { [name]: bytes } });

/**
 * Resolves to { name, bytes, version } of a file with one of these endings. One from elsewhere on
 * the computer has no version. Throws Stopped if none is picked.
 */
export async function chooseFile(title, endings) {
  const names = (await backend.fileNames()).filter((name) =>
    endings.some((ending) => name.toLowerCase().endsWith(ending)),
  );
  let chosen;
  const choose = (event, file) => {
    chosen = file;
    event.target.closest("dialog").close();
  };
  const picker = h("input", {
    type: "file",
    accept: endings.join(","),
    onchange: (event) => choose(event, () => fromComputer(picker.files[0])),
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

export async function fromHome(name) {
  const file = await backend.readFile(name);
  if (!file) throw new Refusal(`${name} is no longer in ${home}.`);
  return { name, ...file };
}

/** A File that was picked or dropped. */
export async function fromComputer(file) {
  if (file.size > MOST_BYTES) throw new Refusal(`${file.name}: too large; the limit is ${MOST_BYTES / 1e6} MB.`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), version: null };
}

/** Ask for a name, and before replacing a file. Resolves to { name, version }, or throws Stopped. */
export async function saveAs(title, suggested, bytes) {
  const input = h("input", { value: suggested, required: true, spellcheck: false });
  if (!(await dialog(title, field(`Name, in ${home}`, input), ["Save"]))) throw new Stopped();
  const name = await ask("documents.name", { typed: input.value, like: suggested });
  const old = await backend.readFile(name);
  if (old && !(await dialog(`Replace ${name}?`, h("p", `There is already such a file in ${home}.`), ["Replace it"]))) {
    throw new Stopped();
  }
  const version = await backend.writeFile(name, bytes, old?.version ?? null);
  notify(`Saved ${name} in ${home}.`, isLocal ? {} : { Download: () => download(name, bytes) });
  return { name, version };
}

/** The first of `fight.jsonl`, `fight-2.jsonl` and so on that no file has. */
export async function freeName(stem, ending) {
  const taken = new Set((await backend.fileNames()).map((name) => name.toLowerCase()));
  for (let number = 1; ; number++) {
    const name = `${stem}${number > 1 ? `-${number}` : ""}${ending}`;
    if (!taken.has(name.toLowerCase())) return name;
  }
}

export function download(name, content) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
