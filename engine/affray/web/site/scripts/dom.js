// Building the page. Strings only ever become text nodes, so users' text stays text.

export const byId = (id) => document.getElementById(id);

/** `h("p.aside", { onclick, title }, "text", child)`. False and empty children are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const settings = content[0]?.constructor === Object ? content.shift() : {};
  element.append(...present(content));
  for (const [name, value] of Object.entries(settings)) {
    if (value === undefined || value === null) continue;
    // `list` and `form` can be read as properties but not set.
    if (name in element && name !== "list" && name !== "form") element[name] = value;
    else element.setAttribute(name, value);
  }
  return element;
}

const present = (content) =>
  content.flat(Infinity).filter((each) => each !== false && each !== "" && each !== undefined && each !== null);

/** Replace an element's content. The keyboard stays on the control with the same `data-key`. */
export function refill(element, ...content) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const { selectionStart, selectionEnd } = focused ?? {};
  element.replaceChildren(...present(content));
  if (!focused) return;
  const key = focused.dataset.key;
  const twin = focused.isConnected ? focused : key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  twin?.focus({ preventScroll: true });
  if (Number.isInteger(selectionStart)) twin?.setSelectionRange?.(selectionStart, selectionEnd);
}

/** `kind` is "", "primary" or "quiet". */
export const button = (label, onclick, kind = "", settings = {}) =>
  h(`button${kind && `.${kind}`}`, { type: "button", onclick, "data-key": label, ...settings }, label);

export const field = (label, control, ...more) => h("label.field", h("span", label), control, more);

export const tick = (label, checked, onchange, settings = {}) =>
  h("label.tick", h("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked), ...settings }), label);

/** Each option is a value, or a value and its label. */
export const select = (options, value, onchange, settings = {}) =>
  h("select", { value, onchange: (event) => onchange(event.target.value), ...settings },
    options.map((each) => (Array.isArray(each) ? h("option", { value: each[0] }, each[1]) : h("option", { value: each }, each))));

/** A function that waits until calls to it have paused for this long. */
export function debounced(milliseconds, action) {
  let timer;
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...given);
  };
}
