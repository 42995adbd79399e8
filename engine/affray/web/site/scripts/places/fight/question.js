// What the fight is waiting for, and the controls that answer it.

import { button, field, h, refill, select, sure } from "../../dom.js";
import { dot, form, once } from "./parts.js";
import { rollQueue } from "./rolls.js";

const MOST_BUTTONS = 16;

/**
 * @param {object} table
 * @param {MakeEntry} table.enter
 * @param {(marks: MapMarks) => void} table.mark Shows some on the map.
 * @param {() => Promise<boolean>} table.wantsARoll Resolves once no entry is on its way.
 */
export function questionBox({ enter, mark, wantsARoll }) {
  const element = h("div.stack.fight-question", { role: "group", "aria-labelledby": "fight-prompt" });
  const typed = h("input", { autocomplete: "off", spellcheck: false, "aria-describedby": "fight-prompt" });
  const unused = h("p.caveat.fight-unused", { role: "status" });
  const proposal = h("div.fight-proposal", { role: "status" });
  /** @param {string} text */
  const answer = (text) => enter({ kind: "answer", text });
  const rolls = rollQueue({ isWanted: wantsARoll, send: answer, handBack });
  /** @type {FightQuestion} */
  let asking;
  let proposedSpot = "";

  function sendTyped() {
    const text = typed.value;
    typed.value = unused.textContent = "";
    return rolls.add(text);
  }

  /** @param {string[]} texts */
  function handBack(texts) {
    const fitsTheBox = texts.length === 1 && typed.isConnected && !typed.value;
    if (fitsTheBox) {
      typed.value = texts[0];
      typed.select();
    } else unused.textContent = `Typed, but not entered: ${texts.join(", ")}.`;
  }

  /** @param {FightQuestion} question */
  function choice({ options, marks, who, hint: words, default: advised }) {
    /** @param {MapMarks} some */
    const show = (some) => mark({ ...some, asked: who });
    /** @param {FightOption} option */
    const optionButton = (option) => {
      const isAdvised = option.key === advised;
      const note = [option.health, isAdvised && "suggested"].filter(Boolean).join(" · ");
      const settings = {
        type: "button",
        className: isAdvised ? "primary" : null,
        title: option.about,
        "data-key": `option ${option.key}`,
        onclick: once(() => answer(option.key)),
        onpointermove: () => show(option.marks),
        onpointerleave: () => show(marks),
      };
      return h("button", settings, h("span", option.label), note && " ", note && h("small", note));
    };
    // A name such as "nothing" can mislead, and a touch screen shows no title.
    const { label: suggested, about } = options.find(({ key }) => key === advised) ?? {};
    const hint = [
      about && h("p.aside.fight-about", { title: about }, h("b", `${suggested}: `), about),
      words && h("p.aside", words),
    ];
    if (options.length <= MOST_BUTTONS) {
      const areShort = options.length > 4 && options.every(({ label, health }) => label.length < 7 && !health);
      return [h(`div.fight-options${areShort ? ".short" : ""}`, options.map(optionButton)), hint];
    }
    const labelled = options.map(({ key, label, health }) => [key, health ? `${label} (${health})` : label]);
    const others = select(labelled, advised, (key) => show(sure(options.find((each) => each.key === key)).marks));
    const entry = h("div.fight-entry", field(`All ${options.length} options`, others), h("button", "Choose"));
    return [
      h("div.fight-options", options.filter(({ key }) => key === advised).map(optionButton)),
      form(() => answer(others.value), entry),
      hint,
    ];
  }

  const takeTheDefault = once(() => answer(""));

  /** @param {FightQuestion} question */
  function rollOrDraw({ kind, hint }) {
    const leave = button(kind === "dice" ? "Roll it for me" : "Deal for me", takeTheDefault, "quiet");
    return form(sendTyped, h("div.fight-entry", field(hint, typed), h("button.primary", "Enter")), h("div.row", leave));
  }

  const goOn = () => [
    h("p.aside", "Change any under Orders, or let them stand."),
    h("div.fight-options", button("Go on", takeTheDefault, "primary")),
  ];

  return {
    element,
    /** The line that lists rolls which were typed but not entered. It outlasts the question. */
    unused,
    /** @param {FightQuestion} question */
    draw(question) {
      const { kind, asked, series, prompt, unmet } = question;
      [asking, proposedSpot] = [question, ""];
      proposal.replaceChildren();
      refill(
        element,
        h(
          "h3",
          { id: "fight-prompt", tabIndex: -1 },
          h("span.fight-asked", dot(series), asked),
          " ",
          h("span", prompt),
        ),
        unmet && h("p.caveat", `${unmet}.`),
        proposal,
        { choice, dice: rollOrDraw, cards: rollOrDraw, orders: goOn }[kind](question),
      );
    },
    /** Someone who is still typing rolls must not take a suggestion with their next Enter. */
    focus() {
      const isTypingAhead = !typed.isConnected && (typed.value || rolls.hasMore());
      /** @type {HTMLElement | null} */
      const target = element.querySelector(isTypingAhead ? "h3" : "input, .primary");
      target?.focus({ preventScroll: true });
    },
    /**
     * A click that would declare an action first says which. Another on the same spot does it.
     * @param {string} spot
     */
    click(spot) {
      const declare = () => enter({ kind: "click", spot });
      if (!Object.hasOwn(asking.declarations, spot) || spot === proposedSpot) return declare();
      proposedSpot = spot;
      const words = h("span.grow", h("b", asking.declarations[spot]), h("small", "Or click there again."));
      refill(proposal, words, button("Declare", once(declare), "primary"));
      return proposal.scrollIntoView({ block: "nearest" });
    },
  };
}
