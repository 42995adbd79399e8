// Running one study and showing how it stands: progress, Stop, errors, and figures that are marked unless final and current.

import { askToRun } from "../../consent.js";
import { button, h } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";
import { go } from "../../places.js";
import { Refusal, Stopped } from "../../refusals.js";
import { mend } from "../../mend.js";
import { figures } from "./figures.js";
import { awaiting, filesFor, isPlugin } from "./settings.js";

const SECONDS_BEFORE_A_FORECAST = 3;
const FADED = " The faded figures are the old ones.";
const OLD = "These figures are out of date: the encounter, a rule or the settings have changed.";

/**
 * `study` is the name of a form in `web/api/study_forms.py`. Put `element` in the page, and call:
 *   run(given)       start it with these arguments, ending any earlier run. It resolves when this one is over
 *   outdate(given)   if these, or a file that was used, are not what it last ran with: stop, and mark the figures as old.
 *                    With `{ willRun: true }` after it, it says that new ones are coming
 *   refresh(given)   run, unless it has run or is running with the same
 *   finish(given)    likewise, but also if that run was stopped
 *   stop(), clear()  end the run, and keep its figures or remove them
 * `start` is the label of the button that begins it.
 * `onProblem(message)` is told of a run's failure, which is shown in any case.
 */
export function runner(study, { start, onProblem } = {}) {
  const shown = figures(study);
  const words = h("span.grow");
  const bar = h("progress", { "aria-label": "Progress" });
  const action = button("Stop", () => act());
  const save = button("Download", shown.save);
  const problem = h("div.stack", { role: "alert", hidden: true });
  const said = h("div", { hidden: true });
  const announcer = h("span.unseen", { role: "status" });
  const status = h("div.status", words, action, save, bar, announcer);
  const element = h("div.study.stack", status, problem, said, shown.element);
  let wanted; // The latest arguments, whether or not they have been run.
  let current; // { key, files, stopper, hasFigures } of the run that the figures belong to, unless they are old.
  let act;

  function say(state, sentence, label, onAction = () => run(wanted)) {
    if (element.dataset.state !== state) announcer.textContent = sentence;
    element.dataset.state = state;
    words.textContent = sentence;
    action.textContent = label;
    action.classList.toggle("primary", state !== "running");
    const hadFocus = status.contains(document.activeElement);
    action.hidden = !label;
    save.hidden = state !== "done" && state !== "partial";
    if (hadFocus && document.activeElement.hidden) (label ? action : save).focus({ preventScroll: true });
    act = onAction;
  }

  const starting = () => (shown.element.hidden ? "Starting…" : `Starting again.${FADED}`);

  function fill(box, content) {
    mend(box, content);
    box.hidden = !content.length;
  }

  async function run(given) {
    current?.stopper.abort();
    const mine = (current = {
      key: JSON.stringify(given),
      files: draft.get("files", {}),
      stopper: new AbortController(),
    });
    wanted = given;
    shown.element.classList.add("old");
    shown.element.inert = true;
    fill(problem, []);
    fill(said, []);
    bar.removeAttribute("value");
    say("running", starting(), "Stop", stop);
    try {
      mine.files = await filesFor([given.rules].flat());
      if (mine !== current || mine.stopper.signal.aborted) return;
      if (awaiting(mine.files).length) offerCode(mine.files);
      else await carryOut(mine, given);
    } catch (error) {
      if (mine !== current || error instanceof Stopped) return;
      clear();
      const blamed = onProblem
        ? []
        : Object.keys(mine.files).filter((name) => isPlugin(name) && error.message.includes(name));
      const openers = blamed.map((name) =>
        h(
          "div",
          button(`Open ${name}`, () => go("rule", { name })),
        ),
      );
      fill(problem, [h("p.problem", error.message), ...openers]);
      onProblem?.(error.message);
      say("failed", "There are no figures, for this reason:", "Try again");
      if (!(error instanceof Refusal)) throw error;
    }
  }

  async function carryOut(mine, given) {
    const { signal } = mine.stopper;
    const [began, warnings] = [performance.now(), []];
    const draw = (report) => {
      shown.show(report, given);
      shown.element.classList.remove("old");
      shown.element.inert = false;
      fill(
        said,
        warnings.map((each) => h("p.caveat", each)),
      );
      mine.hasFigures = true;
    };
    const onProgress = ({ done, expected, preview }) => {
      if (signal.aborted) return;
      if (preview) draw(preview);
      else bar.value = done / expected;
      const sentence = mine.hasFigures
        ? `Partial, and firming up… ${forecast(began, bar.value)}`
        : `Working… ${forecast(began, bar.value)}${shown.element.hidden ? "" : FADED}`;
      say("running", sentence, "Stop", stop);
    };
    const onWarning = (each) => warnings.push(each);
    const report = await ask("studies.run", { study, given }, { files: mine.files, signal, onProgress, onWarning });
    if (signal.aborted) return;
    draw(report);
    if (report.partial) say("partial", "Partial: it could not finish.", "Run again");
    else say("done", "Finished.", "");
  }

  function stop() {
    if (element.dataset.state !== "running") return;
    current.stopper.abort();
    if (current.hasFigures) return say("partial", "Partial: stopped before the end.", "Run again");
    shown.element.hidden = true;
    say("ready", "Stopped before there were any figures.", start ?? "Run again");
  }

  function offerCode(files) {
    clear();
    say(
      "waiting",
      `${awaiting(files).join(", ")} is code, and runs only if you say so.`,
      "Look at the code",
      async () => {
        await askToRun(files);
        element.dispatchEvent(new Event("consent", { bubbles: true }));
        run(wanted);
      },
    );
  }

  function clear() {
    current?.stopper.abort();
    current = null;
    shown.element.hidden = true;
    fill(said, []);
    fill(problem, []);
    say("idle", "", "");
  }

  function isCurrent(given) {
    const files = draft.get("files", {});
    return (
      current?.key === JSON.stringify(given) &&
      Object.entries(current.files).every(([name, text]) => files[name] === text)
    );
  }

  function outdate(given, { willRun = false } = {}) {
    wanted = given;
    if (isCurrent(given)) return;
    current?.stopper.abort();
    current = null;
    fill(problem, []);
    shown.element.classList.add("old");
    shown.element.inert = true;
    if (willRun) say("pending", starting(), "");
    else if (shown.element.hidden) say("ready", "", start ?? "Run");
    else say("old", OLD, "Run again");
  }

  clear();
  const refresh = (given) => isCurrent(given) || run(given);
  const finish = (given) => (current?.stopper.signal.aborted ? run(given) : refresh(given));
  return { element, run, outdate, refresh, finish, stop, clear };
}

function forecast(began, share) {
  const seconds = (performance.now() - began) / 1000;
  if (seconds < SECONDS_BEFORE_A_FORECAST || !share) return "";
  const left = (seconds * (1 - share)) / share;
  return left < 90
    ? `About ${5 * Math.ceil(left / 5) || 5} seconds to go.`
    : `About ${Math.round(left / 60)} minutes to go.`;
}
