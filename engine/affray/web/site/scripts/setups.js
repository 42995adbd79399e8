// A setup is the encounter, the rule specs and seed, and any house rules: what a link carries.
// Before one is replaced it is put by, so that opening a link or an example loses nothing.

import { dialog, notify } from "./dialogs.js";
import { button, field, h } from "./dom.js";
import * as draft from "./draft.js";
import { ask } from "./engine.js";

const PARTS = ["encounter", "compare", "files", "rule"];
const MOST_PUT_BY = 20;
export const LINK = "#link=";

const present = () => Object.fromEntries(PARTS.map((key) => [key, draft.get(key, {})]));

/** A link may give the name any shape. */
export const titleOf = ({ name }) => (typeof name === "string" && name) || "Unnamed encounter";

/** Replace some of the parts, and offer the way back. */
export function replaceSetup(parts, message) {
  const before = present();
  const isNew = ({ setup }) => JSON.stringify(setup) !== JSON.stringify(before);
  if (draft.get("encounter")) {
    const others = draft.get("earlier", []).filter(isNew);
    draft.set("earlier", [{ at: Date.now(), setup: before }, ...others].slice(0, MOST_PUT_BY));
    notify(message, { Undo: () => replaceSetup(before, "You are back where you were.") });
  }
  for (const [key, value] of Object.entries(parts)) draft.set(key, value);
}

export async function showEarlier() {
  const restore = (event, setup) => {
    event.target.closest("dialog").close();
    replaceSetup(setup, "That setup is back.");
  };
  const rows = draft.get("earlier", []).map(({ at, setup }) =>
    h(
      "li",
      h("span.grow", [titleOf(setup.encounter), ...Object.keys(setup.files)].join(", ")),
      h("span.aside", new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
      button("Restore", (event) => restore(event, setup)),
    ),
  );
  const about = `Whenever a link, a file or an example takes the place of your work, the last ${MOST_PUT_BY} are kept here.`;
  await dialog("Earlier work", [h("p.aside", about), h("ul.listing", rows)], [], { cancel: "Close" });
}

export async function openLink(fragment) {
  const setup = await ask("links.unpack", { packed: fragment.slice(LINK.length) });
  replaceSetup(setup, "This is the link's setup. Yours is kept under Earlier work.");
}

export async function shareLink() {
  const address = new URL(LINK + (await ask("links.pack", { setup: present() })), location.href).href;
  const box = h("textarea", { value: address, readOnly: true, rows: 4, onfocus: () => box.select() });
  const about =
    "It holds the encounter, the rules, the seed and your house rule, and gives the same figures to whoever opens it. Nothing is uploaded.";
  if (
    await dialog("Share a link", [h("p", about), field("Link", box)], navigator.clipboard ? ["Copy"] : [], {
      cancel: "Close",
    })
  ) {
    await navigator.clipboard.writeText(address);
    notify("The link is copied.");
  }
}
