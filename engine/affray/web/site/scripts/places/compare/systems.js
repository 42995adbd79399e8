// The ticks for systems and their house rules. Python makes the form, and makes each edit to the specs.

import { notify } from "../../dialogs.js";
import { button, h, refill, tick } from "../../dom.js";

import { home } from "../../files.js";
import { replaceSetup } from "../../setups.js";
import { differsInFolder, fileOf, folderText, takeUp } from "./loose.js";
import { optionField } from "./options.js";
import { change, editSpecs, ownFiles, settings } from "./settings.js";

/**
 * `redraw` asks for the form again, which puts back a tick whose edit came to nothing.
 * @param {() => unknown} redraw
 */
export function systemsList(redraw) {
  const element = h("div.systems");
  /** @type {Map<string, boolean>} */
  const opened = new Map();
  /** @type {{ system: string, version: number } | null} */
  let begun = null; // A further version, while it is still blank.
  /** @type {SpecsForm} */
  let form;
  /** @type {string[]} */
  let awaited = [];

  /** @type {(operation: SpecEdit, given: object, first?: Promise<void> | false) => Promise<void>} */
  const edit = (operation, given, first) =>
    Promise.resolve(first)
      .then(() => editSpecs(operation, given))
      .finally(redraw);

  /**
   * @param {string} key
   * @param {import("../../dom.js").Child} summary
   * @param {boolean} opensByItself
   * @param {import("../../dom.js").Child} content
   */
  function fold(key, summary, opensByItself, content) {
    if (opensByItself && !opened.has(key)) opened.set(key, true);
    // Noted on the click, since a redraw can come before the `toggle` event does.
    const onclick = () => opened.set(key, !details.open);
    /** @type {HTMLDetailsElement} */
    const details = h(
      "details",
      { open: opened.get(key) },
      h("summary", { "data-key": key, onclick }, summary),
      content,
    );
    return details;
  }

  /** @param {SystemForm} system */
  function systemPart(system) {
    const { name, about, on, versions, blank, problem } = system;
    const isLast = on && form.systems.filter((each) => each.on).length === 1;
    /** @param {boolean} now */
    const onTick = (now) => {
      if (isLast && !now) notify("Tick another system first: the fights need one.");
      return edit("tick_system", { system: name, on: now }, now && takeUp(name));
    };
    const isBegun = begun?.system === name && begun.version === versions.length;
    const shown = blank ? [...versions, ...(isBegun || !versions.length ? [blank] : [])] : [];
    return h(
      "div.system",
      { role: "group", "aria-label": name },
      tick(h("b", fileOf(name) ?? name), on, onTick, { "data-key": name }),
      h(
        "div.under",
        h("p.aside", about),
        problem && h("p.problem", problem),
        on && folderNote(name),
        shown.map((version, number) => versionPart(name, version, number, shown.length > 1)),
        versions.length > 0 && pairing(system, isBegun),
      ),
    );
  }

  /**
   * @param {string} system
   * @param {VersionForm} shown
   * @param {number} version
   * @param {boolean} isOneOfSeveral
   */
  function versionPart(system, { spec, fields, rules, problem }, version, isOneOfSeveral) {
    const key = `${system}:${version}`;
    /** @type {(plugin: string, nth: number, own: OptionForm[]) => HTMLElement[]} */
    const options = (plugin, nth, own) =>
      own.map((each) =>
        optionField(each, `${key}:${plugin}:${nth}:${each.name}`, (value) =>
          edit("set_option", { system, version, plugin, nth, option: each.name, value }),
        ),
      );
    /** @param {HouseRuleForm} rule */
    const rulePart = ({ name, about, on, nth, fields: own }) => {
      /** @param {boolean} now */
      const onRuleTick = (now) => edit("tick_rule", { system, version, rule: name, nth, on: now }, now && takeUp(name));
      return h(
        "div.rule",
        { role: "group", "aria-label": fileOf(name) ?? name },
        tick(fileOf(name) ?? name, on, onRuleTick, { "data-key": `${key}:${name}:${nth}` }),
        h("div.under", h("p.aside", about), on && folderNote(name), options(name, nth, own)),
      );
    };
    const ticked = rules.filter((each) => each.on);
    const changed = fields.filter((each) => each.value).map((each) => each.name.replaceAll("_", " "));
    const isAwaited = awaited.some((name) => spec.includes(name));
    const remove = () => {
      begun = null;
      if (ticked.length || changed.length) change({ specs: form.specs.toSpliced(form.specs.lastIndexOf(spec), 1) });
      else draw();
    };
    return h(
      `div.version${isOneOfSeveral ? ".several" : ""}`,
      isOneOfSeveral &&
        h(
          "div.row",
          h("h3.eyebrow.grow", `Version ${version + 1}`),
          button("Remove", remove, "quiet", { "data-key": `${key}:remove` }),
        ),
      rules.length > 0 &&
        fold(
          `${key}:rules`,
          titled(
            "House rules",
            ticked.map(({ name }) => fileOf(name) ?? name),
            rules.length,
          ),
          ticked.length > 0 || version > 0,
          rules.map(rulePart),
        ),
      fields.length > 0 &&
        fold(`${key}:options`, titled("Options", changed, fields.length), false, options(system, 0, fields)),
      isAwaited
        ? h("p.aside", "Its code has not run yet, so its options are not known.")
        : problem && h("p.problem", problem),
    );
  }

  /**
   * @param {SystemForm} system
   * @param {boolean} isBegun
   */
  function pairing({ name, as_written: asWritten, versions, specs: own }, isBegun) {
    const lead = () => change({ specs: [...own, ...form.specs.filter((spec) => !own.includes(spec))] });
    const begin = () => {
      begun = { system: name, version: versions.length };
      draw();
      /** @type {HTMLElement | null} */
      const summary = element.querySelector(`[data-key="${CSS.escape(`${name}:${versions.length}:rules`)}"]`);
      summary?.focus();
    };
    return [
      tick("Compare with and without", asWritten, (on) => edit("tick_as_written", { system: name, on }), {
        "data-key": `${name}:without`,
      }),
      own.length > 1 &&
        !own.includes(form.specs[0]) &&
        h(
          "div.caveat",
          h("p", `Differences are measured from ${form.specs[0]}, so these are not paired.`),
          button(`Measure from ${own[0]}`, lead),
        ),
      !isBegun && button("Add another version", begin, "quiet", { "data-key": `${name}:another` }),
    ];
  }

  /** @param {[string, string]} unreadable */
  function unreadablePart([spec, problem]) {
    const remove = () => change({ specs: settings().specs.filter((each) => each !== spec) });
    return h("div.system", h("p.problem", problem), button("Remove it", remove));
  }

  function draw() {
    refill(element, form.systems.map(systemPart), Object.entries(form.unreadable).map(unreadablePart));
  }

  /**
   * `awaiting` names the files whose code may not run yet.
   * @param {SpecsForm} latest
   * @param {string[]} awaiting
   */
  function show(latest, awaiting) {
    [form, awaited] = [latest, awaiting];
    if (form.systems.find(({ name }) => name === begun?.system)?.versions.length !== begun?.version) begun = null;
    draw();
  }

  return { element, show };
}

/** @type {(title: string, inUse: string[], offered: number) => import("../../dom.js").Child} */
const titled = (title, inUse, offered) => [
  title,
  " ",
  inUse.length ? h("b", inUse.join(", ")) : h("span.aside", `${offered} to choose from`),
];

/** @param {string} plugin */
function folderNote(plugin) {
  const name = fileOf(plugin);
  if (!name || !differsInFolder(name)) return null;
  const take = async () => {
    const text = await folderText(name);
    replaceSetup({ files: { ...ownFiles(), [name]: text } }, `${name} is now as it is in ${home}.`);
  };
  return h("div.caveat", h("p", `The ${name} in ${home} differs from the one in use.`), button("Use that one", take));
}
