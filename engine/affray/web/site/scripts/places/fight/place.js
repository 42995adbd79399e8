// The Fight place: the form for a new fight, or the one that is open. The draft's `fight` is that one's source.

import { askToRun } from "../../consent.js";
import { notify } from "../../dialogs.js";
import { button, h, refill } from "../../dom.js";
import * as draft from "../../draft.js";
import { chooseFile, home } from "../../files.js";
import { Refusal, Stopped } from "../../refusals.js";
import { awaiting } from "../compare/settings.js";
import { OpenLog, storeCopy } from "./logs.js";
import { fightScreen } from "./screen.js";
import { startPage } from "./start.js";

const KEY = "fight";

/**
 * @param {HTMLElement} root
 * @returns {Place<{ watch?: FightToWatch & { files?: Texts } }>}
 */
export function open(root) {
  /** @param {FightSource | null} source */
  const keep = (source) => draft.set(KEY, source);
  const start = startPage({ open: openFight, choose });
  const screen = fightScreen({ open: openFight, leave, keep, comeBackTo });
  const waiting = h("div.loading");
  let opened = 0;
  root.append(waiting, start.element, screen.element);

  /** @param {HTMLElement | null} part */
  function showOnly(part) {
    for (const each of [waiting, start.element, screen.element]) each.hidden = each !== part;
  }

  /** @param {import("../../dom.js").Children} content */
  function wait(...content) {
    screen.close();
    refill(waiting, content);
    showOnly(waiting);
  }

  /**
   * If it is refused, whatever was in view stays so.
   * @type {OpenFight}
   */
  async function openFight(source, warnings = []) {
    const mine = ++opened;
    // Unlike a stored log, a fight that has to be fought again cannot do without its house rule.
    if (!source.name) await askToRun(source.files ?? {});
    const log = await OpenLog.from(source);
    log.warnings.push(...warnings);
    await log.look();
    const html = await log.page(false);
    if (mine !== opened) throw new Stopped();
    await screen.show(log, html);
    keep(log.source);
    showOnly(screen.element);
    screen.focus();
  }

  async function choose() {
    const file = await chooseFile("Open a log", [".jsonl"]);
    const name = file.version ? file.name : await storeCopy(file);
    await openFight({ name });
    if (!file.version) notify(`This is a copy, kept as ${name} in ${home}.`);
  }

  /** @param {string} [why] */
  function showStart(why) {
    screen.close();
    showOnly(start.element);
    return start.show(why);
  }

  async function leave() {
    opened++;
    keep(null);
    await showStart();
    start.focus();
  }

  /** @param {FightSource} source */
  async function openOrSayWhy(source) {
    wait(h("p", "Opening the fight…"), h("progress", { "aria-label": "Opening the fight" }));
    const mine = opened + 1;
    try {
      await openFight(source);
    } catch (error) {
      if (mine === opened)
        await showStart(
          error instanceof Error && !(error instanceof Stopped)
            ? `The fight could not be opened: ${error.message}`
            : "",
        );
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** @param {FightSource} source */
  function comeBackTo(source) {
    if (source.name || !awaiting(source.files ?? {}).length) return openOrSayWhy(source);
    wait(
      h("p", "The fight that was open needs a house rule, which runs only if you say so."),
      h(
        "div.row",
        button("See the code", () => openOrSayWhy(source), "primary"),
        button("Another fight", leave),
      ),
    );
  }

  document.addEventListener("visibilitychange", () => document.hidden || root.hidden || screen.freshen());
  showOnly(null);

  return {
    show(errand) {
      if (errand?.watch) {
        const { files, ...watch } = errand.watch;
        return openOrSayWhy({ watch, files });
      }
      if (!screen.element.hidden) return screen.freshen();
      if (!waiting.hidden) return;
      const source = /** @type {FightSource | null} */ (draft.get(KEY, null));
      return source && start.element.hidden ? comeBackTo(source) : showStart();
    },
  };
}
