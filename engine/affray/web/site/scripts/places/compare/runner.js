// Running one study and showing how it stands: progress, Stop, errors, and figures that are marked unless final and current.

import { askToRun } from "../../consent.js";
import { button, h } from "../../dom.js";

import { ask } from "../../engine.js";
import { mend } from "../../mend.js";
import { go } from "../../places.js";
import { Refusal, Stopped } from "../../refusals.js";
import { forecast } from "./forecast.js";
import { reportView } from "./report.js";
import { awaiting, filesFor, isPlugin, ownFiles } from "./settings.js";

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
 * @param {string} study
 * @param {{ start?: string | null, onProblem?: (message: string) => unknown }} [settings]
 */
export function runner(study, { start, onProblem } = {}) {
  const shown = reportView(study);
  const words = h("span.grow");
  const bar = h("progress", { "aria-label": "Progress" });
  const action = button("Stop", () => onPress());
  const save = button("Download", shown.save);
  const problem = h("div.stack", { role: "alert", hidden: true });
  const said = h("div", { hidden: true });
  const announcer = h("span.unseen", { role: "status" });
  const status = h("div.status", words, action, save, bar, announcer);
  const element = h("div.study.stack", status, problem, said, shown.element);
  /** @type {StudyArguments} */
  let wanted; // The latest arguments, whether or not they have been run.
  /** @type {StudyRun | null} */
  let current = null; // The run that the figures belong to, unless they are old.
  /** @type {() => unknown} */
  let onPress;

  /**
   * @param {string} state
   * @param {string} sentence
   * @param {string} label
   * @param {() => unknown} onAction
   */
  function say(state, sentence, label, onAction = () => run(wanted)) {
    if (element.dataset.state !== state) announcer.textContent = sentence;
    element.dataset.state = state;
    words.textContent = sentence;
    action.textContent = label;
    action.classList.toggle("primary", state !== "running");
    const hadFocus = status.contains(document.activeElement);
    action.hidden = !label;
    save.hidden = state !== "done" && state !== "partial";
    if (hadFocus && document.activeElement?.matches("[hidden]")) (label ? action : save).focus({ preventScroll: true });
    onPress = onAction;
  }

  const starting = () => (shown.element.hidden ? "Starting…" : `Starting again.${FADED}`);

  /**
   * @param {HTMLElement} box
   * @param {HTMLElement[]} content
   */
  function fill(box, content) {
    mend(box, content);
    box.hidden = !content.length;
  }

  /** @param {StudyArguments} given */
  async function run(given) {
    current?.stopper.abort();
    /** @type {StudyRun} */
    const mine = { key: JSON.stringify(given), files: ownFiles(), stopper: new AbortController() };
    current = mine;
    wanted = given;
    shown.element.classList.add("old");
    shown.element.inert = true;
    fill(problem, []);
    fill(said, []);
    bar.removeAttribute("value");
    say("running", starting(), "Stop", stop);
    try {
      mine.files = await filesFor([given.rules ?? []].flat());
      if (mine !== current || mine.stopper.signal.aborted) return;
      if (awaiting(mine.files).length) offerCode(mine.files);
      else await carryOut(mine, given);
    } catch (error) {
      if (mine !== current || error instanceof Stopped) return;
      clear();
      const message = error instanceof Error ? error.message : String(error);
      const blamed = onProblem
        ? []
        : Object.keys(mine.files).filter((name) => isPlugin(name) && message.includes(name));
      const openers = blamed.map((name) =>
        h(
          "div",
          button(`Open ${name}`, () => go("rule", { name })),
        ),
      );
      fill(problem, [h("p.problem", message), ...openers]);
      onProblem?.(message);
      say("failed", "There are no figures, for this reason:", "Try again");
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /**
   * @param {StudyRun} mine
   * @param {StudyArguments} given
   */
  async function carryOut(mine, given) {
    const { signal } = mine.stopper;
    const began = performance.now();
    /** @type {string[]} */
    const warnings = [];
    /** @param {StudyReport} report */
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
    /** @param {Progress} progress */
    const onProgress = ({ done, expected, preview }) => {
      if (signal.aborted) return;
      if (preview) draw(preview);
      else bar.value = done / expected;
      const left = forecast((performance.now() - began) / 1000, bar.value);
      const sentence = mine.hasFigures
        ? `Partial, and firming up… ${left}`
        : `Working… ${left}${shown.element.hidden ? "" : FADED}`;
      say("running", sentence, "Stop", stop);
    };
    /** @param {string} each */
    const onWarning = (each) => warnings.push(each);
    const report = await ask("studies.run", { study, given }, { files: mine.files, signal, onProgress, onWarning });
    if (signal.aborted) return;
    draw(report);
    if (report.partial) say("partial", "Partial: it could not finish.", "Run again");
    else say("done", "Finished.", "");
  }

  function stop() {
    if (element.dataset.state !== "running" || !current) return;
    current.stopper.abort();
    if (current.hasFigures) return say("partial", "Partial: stopped before the end.", "Run again");
    shown.element.hidden = true;
    say("ready", "Stopped before there were any figures.", start ?? "Run again");
  }

  /** @param {Texts} files */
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

  /** @param {StudyArguments} given */
  function isCurrent(given) {
    const files = ownFiles();
    return (
      current?.key === JSON.stringify(given) &&
      Object.entries(current.files).every(([name, text]) => files[name] === text)
    );
  }

  /** @param {StudyArguments} given */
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
  /** @param {StudyArguments} given */
  const refresh = (given) => isCurrent(given) || run(given);
  /** @param {StudyArguments} given */
  const finish = (given) => (current?.stopper.signal.aborted ? run(given) : refresh(given));
  return { element, run, outdate, refresh, finish, stop, clear };
}
