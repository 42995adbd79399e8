// A log that was fought with a house rule's file opens without it. This offers the files of that name.

import { backend } from "../../backend.js";
import { askToRun } from "../../consent.js";
import { button, h } from "../../dom.js";
import { chooseFile, fromHome, home, textOf } from "../../files.js";
import { ownFiles } from "../compare/settings.js";
import { attempt, problemLine } from "./parts.js";

/**
 * `use(files)` opens the log again with them.
 * @param {import("./logs.js").OpenLog} log
 * @param {(files: Texts) => Promise<void>} use
 */
export async function pluginOffers({ view, source }, use) {
  const stored = view.wanted.length ? await backend.fileNames() : [];
  return view.wanted.map((names) => {
    const problem = problemLine();
    /** @type {(label: string, name: string, read: () => string | Promise<string>) => HTMLElement} */
    const take = (label, name, read) =>
      button(label, () =>
        attempt(problem, async () => {
          const file = { [name]: await read() };
          await askToRun(file);
          await use({ ...source.files, ...file });
        }),
      );
    const offers = names.map((name) => {
      const [kept, edited] = [source.files?.[name], ownFiles()[name]];
      return [
        kept !== undefined && take(`Use ${name} as it was`, name, () => kept),
        edited !== undefined && edited !== kept && take(`Use ${name} from House rule`, name, () => edited),
        stored.includes(name) && take(`Use ${name} from ${home}`, name, async () => textOf(await fromHome(name))),
      ];
    });
    const find = take("Find the file…", names[0], async () => textOf(await chooseFile(`Find ${names[0]}`, [".py"])));
    const words = `Playing on, changing a roll and the chances need the house rule ${names[0]}, which runs only if you say so.`;
    return h("div.caveat.stack", h("div.row", h("span.grow", words), offers, find), problem);
  });
}
