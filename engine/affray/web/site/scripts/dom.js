// Building a page. Strings only ever become text nodes, so users' text stays text.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {readonly Child[]} Children */

/**
 * The element that a selector such as "p.aside" makes.
 * @template {string} S
 * @typedef {(S extends `${infer T}.${string}` ? T : S) extends infer Tag extends keyof HTMLElementTagNameMap
 *   ? HTMLElementTagNameMap[Tag] : HTMLElement} Made
 */

/**
 * Properties and attributes. A handler's `event.target` is taken to be the element itself.
 * @template [E=HTMLElement]
 * @typedef {{ [K in keyof HTMLElementEventMap as `on${K}`]?:
 *   ((event: HTMLElementEventMap[K] & { target: E, currentTarget: E }) => unknown) | null
 * } & { [name: string]: unknown }} Settings
 */

/**
 * For what the page is sure to hold.
 * @template T
 * @param {T | null | undefined} value
 */
export function sure(value) {
  if (value === null || value === undefined) throw new Error("Part of the page is missing.");
  return value;
}

/** @param {string} id */
export const byId = (id) => sure(document.getElementById(id));

/**
 * `h("p.aside", { onclick, title }, "text", child)`. False and empty children are left out.
 * @template {string} S
 * @param {S} selector
 * @param {Settings<Made<S>> | Child} [first]
 * @param {Children} rest
 * @returns {Made<S>}
 */
export function h(selector, first, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const hasSettings = first?.constructor === Object;
  element.append(...present(hasSettings ? rest : [/** @type {Child} */ (first), rest]));
  for (const [name, value] of Object.entries(hasSettings ? first : {})) {
    if (value === undefined || value === null) continue;
    // `list` and `form` can be read as properties but not set.
    if (name in element && name !== "list" && name !== "form") Object.assign(element, { [name]: value });
    else element.setAttribute(name, String(value));
  }
  return /** @type {Made<S>} */ (element);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Children} content
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...content) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...present(content));
  return element;
}

/**
 * The children that are not left out, in one list.
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
export function present(child) {
  if (Array.isArray(child)) return child.flatMap(present);
  if (child === false || child === "" || child === undefined || child === null) return [];
  return [typeof child === "number" ? String(child) : /** @type {Node | string} */ (child)];
}

/**
 * Replace an element's content. The keyboard stays on the control with the same `data-key`.
 * @param {Element} element
 * @param {Children} content
 */
export function refill(element, ...content) {
  const focused = /** @type {HTMLInputElement | null} */ (
    element.contains(document.activeElement) ? document.activeElement : null
  );
  const { selectionStart = null, selectionEnd = null } = focused ?? {};
  element.replaceChildren(...present(content));
  if (!focused) return;
  const key = focused.dataset.key;
  /** @type {HTMLInputElement | null} */
  const twin = focused.isConnected ? focused : key ? element.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  twin?.focus({ preventScroll: true });
  if (selectionStart !== null) twin?.setSelectionRange?.(selectionStart, selectionEnd);
}

/**
 * @param {string} label
 * @param {Settings<HTMLButtonElement>["onclick"]} onclick
 * @param {"" | "primary" | "quiet"} kind
 * @param {Settings<HTMLButtonElement>} settings
 */
export const button = (label, onclick, kind = "", settings = {}) =>
  h("button", { type: "button", className: kind || null, onclick, "data-key": label, ...settings }, label);

/** @type {(label: Child, control: Child, ...more: Children) => HTMLLabelElement} */
export const field = (label, control, ...more) => h("label.field", h("span", label), control, more);

/**
 * @param {Child} label
 * @param {boolean | undefined} checked
 * @param {(checked: boolean) => unknown} onchange
 * @param {Settings<HTMLInputElement>} settings
 */
export const tick = (label, checked, onchange, settings = {}) =>
  h(
    "label.tick",
    h("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked), ...settings }),
    label,
  );

/**
 * @param {readonly (string | number | readonly (string | number)[])[]} options Each a value, or a value and its label.
 * @param {string | number | null | undefined} value
 * @param {(value: string) => unknown} onchange
 * @param {Settings<HTMLSelectElement>} settings
 */
export const select = (options, value, onchange, settings = {}) =>
  h(
    "select",
    { value, onchange: (event) => onchange(event.target.value), ...settings },
    options.map((each) =>
      Array.isArray(each) ? h("option", { value: each[0] }, each[1]) : h("option", { value: each }, each),
    ),
  );

/**
 * A function that waits until calls to it have paused for this long.
 * @template {unknown[]} Given
 * @param {number} milliseconds
 * @param {(...given: Given) => unknown} action
 * @returns {(...given: Given) => void}
 */
export function debounced(milliseconds, action) {
  let timer = 0;
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...given);
  };
}
