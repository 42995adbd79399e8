// Taking a fight away. Its log holds every secret, so players are offered a copy that does not.

import { dialog } from "../../dialogs.js";
import { h } from "../../dom.js";
import { download } from "../../files.js";
import { stemOf } from "./logs.js";

const [PLAYERS_COPY, WHOLE_LOG] = ["A player's copy", "The whole log"];

/** @param {import("./logs.js").OpenLog} log */
export async function downloadLog(log) {
  const about = [
    h("p", h("b", PLAYERS_COPY), " is a replay of only what you know. It is one page, which opens in any browser."),
    h("p", h("b", WHOLE_LOG), " can be played on elsewhere, but holds the seed and every side's secrets."),
  ];
  const chosen = log.view.has_secrets ? await dialog("Download", about, [PLAYERS_COPY, WHOLE_LOG]) : WHOLE_LOG;
  if (chosen === WHOLE_LOG) download(log.name, log.bytes);
  if (chosen === PLAYERS_COPY) download(`${stemOf(log.name)}.html`, await log.ask("players_copy"));
}
