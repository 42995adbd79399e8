// House rule: from an idea to a tested rule. The editor is on one side, and results or the rule set's parts on the other.

import { isLocal } from "../../backend.js";
import { askToRun } from "../../consent.js";
import { button, h, refill, sure } from "../../dom.js";
import * as draft from "../../draft.js";
import { editor } from "./editor.js";
import { following } from "./following.js";
import { keyOf, loading } from "./loading.js";
import { parts } from "./parts.js";
import { results } from "./results.js";
import * as rules from "./rules.js";
import { starts } from "./starts.js";
import { toolbar } from "./toolbar.js";

/**
 * @param {HTMLElement} root
 * @returns {Place<{ name: string }>}
 */
export function open(root) {
  /** @type {ReturnType<typeof editor> | undefined} */
  let shown;
  let isChoosing = false;
  let isBrowsing = false;
  let isHere = false;

  /** @param {number} line */
  const goTo = (line) => shown?.goTo(line);
  const choice = starts(() => choose(false));
  const tools = toolbar({ onNew: () => choose(true) });
  const loaded = loading({ goTo, onChange: draw });
  const found = results({ goTo, onChange: draw });
  const browser = parts({ retype: (text) => shown?.retype(text) });
  const follower = isLocal ? following({ onSave: () => test(), onChange: draw }) : null;

  const frame = h("div");
  const [resultsTab, partsTab] = [
    button("Results", () => browse(false)),
    button("What can be patched", () => browse(true)),
  ];
  const keys = h("p.aside.grow", { id: "rule-keys" }, "Ctrl+Enter tests it. Tab indents; Esc and then Tab moves on.");
  const side = h(
    "div.stack.side",
    h("div.row", { role: "group", "aria-label": "Beside the editor" }, resultsTab, partsTab),
    found.element,
    browser.element,
  );
  const desk = h(
    "div.stack.desk",
    follower?.element,
    frame,
    h(
      "div.row",
      button("Test it", () => test({ reveal: true }), "primary", { "aria-keyshortcuts": "Control+Enter" }),
      keys,
    ),
    loaded.element,
  );
  const bench = h("div.stack", { onkeydown }, tools.element, h("div.sides", desk, side));
  root.append(choice.element, bench);

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    test();
  }

  /** @param {boolean} wanted */
  function choose(wanted) {
    isChoosing = wanted;
    draw();
    scrollTo(0, 0);
    (wanted ? choice : shown)?.focus();
  }

  /** @param {boolean} wanted */
  function browse(wanted) {
    isBrowsing = wanted;
    draw();
  }

  async function test({ reveal = false } = {}) {
    const { name, text } = sure(rules.current());
    await askToRun({ [name]: text });
    draw();
    const rule = sure(rules.current());
    const { spec, problem } = await loaded.load(rule);
    if (keyOf(rule) !== keyOf(rules.current())) return;
    if (problem) return reveal && problem.lines.length && goTo(problem.lines[0]);
    browse(false);
    // On a narrow screen the results are below the editor, and may be out of sight.
    if (reveal && side.offsetLeft === desk.offsetLeft) side.scrollIntoView({ block: "start" });
    if (spec) await found.run(rule, spec);
  }

  function draw() {
    if (!isHere) return;
    const rule = rules.current();
    bench.hidden = isChoosing || !rule;
    choice.element.hidden = !bench.hidden;
    if (bench.hidden) choice.draw();
    if (!rule) return;
    if (!shown || shown.name !== rule.name) {
      shown = editor(rule.name, rule.text, (text) => rules.edit(rule.name, text));
      refill(frame, shown.element);
    }
    shown.show(rule.text);
    for (const each of [tools, loaded, found, follower]) each?.draw(rule);
    shown.mark([...loaded.problems(rule), ...found.problems(rule)]);
    resultsTab.setAttribute("aria-pressed", String(!isBrowsing));
    partsTab.setAttribute("aria-pressed", String(isBrowsing));
    found.element.hidden = isBrowsing;
    browser.element.hidden = !isBrowsing;
    if (isBrowsing) browser.draw(rule.ruleset);
  }

  // Not until the change is whole, since one may take several keys.
  draft.watch(["files", "rule", "encounter", "compare"], () => queueMicrotask(draw));

  return {
    show(errand) {
      isHere = true;
      if (errand && rules.names().includes(errand.name)) {
        isChoosing = false;
        rules.show(errand.name);
      }
      draw();
      follower?.start();
    },
    hide() {
      isHere = false;
      follower?.stop();
    },
  };
}
