// The place Compare: the settings beside four studies, of which the comparison runs by itself.

import { button, debounced, h, refill } from "../../dom.js";
import * as draft from "../../draft.js";
import { go } from "../../places.js";
import { titleOf } from "../../setups.js";
import { storageKey } from "../../site.js";
import { settingsForm } from "./form.js";
import { readFolder } from "./loose.js";
import { runner } from "./runner.js";
import { betterPlayTab, rulingsTab } from "./searches.js";
import { change, encounter, settings } from "./settings.js";
import { sweepTab } from "./sweep.js";

// Long enough to finish typing a number, since a run that is ended can cost a worker's restart.
const PAUSE = 450;
const ODDS = "Odds";
// Or a reload would leave a sweep for the odds, and start a comparison that nobody asked for.
const SHOWING = storageKey("study");

function oddsTab() {
  const study = runner("studies.compare", { askAbout: (side) => change({ side }) });
  const given = () => ({ encounter: encounter(), ...settings() });
  return {
    element: study.element,
    show: () => study.refresh(given()),
    finish: () => study.finish(given()),
    outdate: () => study.outdate(given(), { willRun: true }),
  };
}

export function open(root) {
  const showOdds = () => {
    turnTo(ODDS);
    results.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  const tabs = { [ODDS]: oddsTab(), Sweep: sweepTab(), "Better play": betterPlayTab(showOdds), Rulings: rulingsTab(showOdds) };
  const unfinished = h("div.caveat.row", { hidden: true },
    h("span.grow", "The encounter is not ready to be fought."), button("Go to the encounter", () => go("encounter")));
  const form = settingsForm((latest) => {
    unfinished.hidden = latest.sides.length > 0;
    for (const tab of Object.values(tabs)) tab.onForm?.(latest);
  });
  const buttons = Object.keys(tabs).map((name) => button(name, () => turnTo(name)));
  const title = h("h2");
  const results = h("div.results.stack", { tabIndex: -1 },
    h("div.heading", title, button("Settings", () => jumpTo(side), "jump"),
      h("div.tabs", { role: "group", "aria-label": "Studies" }, buttons)),
    unfinished,
    Object.values(tabs).map((tab) => tab.element));
  const back = button("Back to the figures", () => jumpTo(results), "primary.jump");
  const side = h("div.settings.stack", { tabIndex: -1 }, form.element, back);
  refill(root, h("div.columns", results, side));
  let showing = Object.keys(tabs).find((name) => name === sessionStorage.getItem(SHOWING)) ?? ODDS;

  function turnTo(wanted) {
    showing = wanted;
    sessionStorage.setItem(SHOWING, wanted);
    for (const [name, tab] of Object.entries(tabs)) tab.element.hidden = name !== wanted;
    for (const each of buttons) each.ariaPressed = String(each.textContent === wanted);
    return tabs[wanted].show?.();
  }

  const rerun = debounced(PAUSE, () => root.hidden || tabs[showing].show?.());

  function describe() {
    title.textContent = titleOf(encounter());
    return form.update();
  }

  draft.watch(["encounter", "compare", "files"], () => {
    for (const tab of Object.values(tabs)) tab.outdate();
    if (root.hidden) return;
    describe();
    rerun();
  });
  root.addEventListener("consent", form.update);

  return {
    async show(errand) {
      if (errand?.run) {
        tabs[ODDS].finish();
        showOdds();
      } else turnTo(showing);
      await readFolder();
      await describe();
    },
  };
}

function jumpTo(part) {
  part.focus({ preventScroll: true });
  part.scrollIntoView();
}
