// Making elements. Text only ever becomes a text node, so a name is never taken for markup.

const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...present(children));
  return element;
}

/** Children may be nested in lists, or left out with `condition && child`. */
const present = (children) => children.flat(Infinity).filter(Boolean);

const html = (tag, classes, ...children) =>
  fill(document.createElement(tag), classes ? { class: classes } : {}, children);

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const refill = (element, ...children) => element.replaceChildren(...present(children));

/** A button that takes the player to a step. */
const jump = (step, classes, ...children) =>
  fill(html("button", classes, ...children), { type: "button", "data-step": step }, []);

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
