// What the fight is waiting for, and the controls that answer it.

import { button, field, h, refill, select } from "../../dom.js";
import { dot, form } from "./parts.js";

const MOST_BUTTONS = 16;

/** `enter(entry)` resolves to whether it was accepted. `mark(marks)` shows some on the map. */
export function questionBox({ enter, mark }) {
  const element = h("div.stack.fight-question", { role: "group", "aria-labelledby": "fight-prompt" });
  const typed = h("input", { autocomplete: "off", spellcheck: false, "aria-describedby": "fight-prompt" });
  const answer = (text) => enter({ kind: "answer", text });

  /** The next roll may be typed before this one is stored, so only what was sent is taken out. */
  async function sendTyped() {
    const text = typed.value;
    if (!(await answer(text))) return typed.select();
    if (typed.value.startsWith(text)) typed.value = typed.value.slice(text.length);
  }

  function choice({ options, marks, who, hint: words, default: advised }) {
    const optionButton = (option) => {
      const [point, leave] = [() => mark({ ...option.marks, asked: who }), () => mark({ ...marks, asked: who })];
      const isAdvised = option.key === advised;
      const settings = {
        title: option.about,
        "data-key": `option ${option.key}`,
        onpointermove: point,
        onpointerleave: leave,
      };
      const note = [option.health, isAdvised && "suggested"].filter(Boolean).join(" · ");
      // The second click of a double click would answer a question that nobody has read.
      const onclick = ({ detail }) => detail < 2 && answer(option.key);
      return button(
        [h("span", option.label), note && " ", note && h("small", note)],
        onclick,
        isAdvised ? "primary" : "",
        settings,
      );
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
    const point = (key) => mark({ ...options.find((each) => each.key === key).marks, asked: who });
    const others = select(
      options.map(({ key, label, health }) => [key, health ? `${label} (${health})` : label]),
      advised,
      point,
    );
    return [
      h("div.fight-options", options.filter(({ key }) => key === advised).map(optionButton)),
      form(
        () => answer(others.value),
        h("div.fight-entry", field(`All ${options.length} options`, others), h("button", "Choose")),
      ),
      hint,
    ];
  }

  function chance({ kind, hint }) {
    const leave = button(kind === "dice" ? "Roll it for me" : "Deal for me", () => answer(""), "quiet");
    return form(sendTyped, h("div.fight-entry", field(hint, typed), h("button.primary", "Enter")), h("div.row", leave));
  }

  const goOn = () => [
    h("p.aside", "Change any under Orders, or let them stand."),
    h(
      "div.fight-options",
      button("Go on", () => answer(""), "primary"),
    ),
  ];

  return {
    element,
    draw(question) {
      const { kind, asked, series, prompt, unmet } = question;
      refill(
        element,
        h("h3", { id: "fight-prompt" }, h("span.fight-asked", dot(series), asked), " ", h("span", prompt)),
        unmet && h("p.caveat", `${unmet}.`),
        { choice, dice: chance, cards: chance, orders: goOn }[kind](question),
      );
    },
    focus: () => element.querySelector("input, .primary")?.focus({ preventScroll: true }),
  };
}
