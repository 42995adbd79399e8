// The four places, and moving between them. Each is loaded when it is first wanted.
//
// A place's `place.js` exports `open(root)`, which builds it and returns `{ show(errand), hide() }`.

import { byId, sure } from "./dom.js";

const NAMES = ["encounter", "compare", "rule", "fight"];
/** @type {Map<string, Promise<Place<object>>>} */
const opened = new Map();
let current = "";

/**
 * Go to a place, with something for it to do there, such as a fight to open.
 * @param {string} name
 * @param {object} [errand]
 */
export async function go(name, errand) {
  if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
  await show(name, errand);
}

export const showAddressed = () => show(NAMES.find((name) => location.hash === `#${name}`) ?? NAMES[0]);

/**
 * @param {string} name
 * @param {object} [errand]
 */
async function show(name, errand) {
  if (current !== name) opened.get(current)?.then((place) => place.hide?.());
  current = name;
  for (const each of NAMES) {
    byId(`place-${each}`).hidden = each !== name;
    const link = sure(document.querySelector(`nav a[href="#${each}"]`));
    if (each === name) {
      link.setAttribute("aria-current", "page");
      document.title = `${link.textContent} · Affray`;
    } else link.removeAttribute("aria-current");
  }
  if (!opened.has(name))
    opened.set(
      name,
      import(`./places/${name}/place.js`).then(({ open }) => open(byId(`place-${name}`))),
    );
  const place = await sure(opened.get(name));
  if (current === name) await place.show(errand);
}
