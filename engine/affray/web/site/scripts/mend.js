// Redrawing part of the page in place.

/**
 * Make an element's content like these nodes, changing only what differs. Figures that are redrawn
 * twice a second then keep the reader's scroll, focus, open <details> and half-made click.
 * @param {Node} parent
 * @param {ChildNode[]} wanted
 */
export function mend(parent, wanted) {
  const spare = [...parent.childNodes].map((node) => ({ node, identity: identityOf(node) }));
  const kept = wanted.map((fresh) => {
    const identity = identityOf(fresh);
    const at = spare.findIndex((each) => each.identity === identity);
    return at < 0 ? fresh : update(spare.splice(at, 1)[0].node, fresh);
  });
  for (const { node } of spare) node.remove();
  for (const [at, node] of kept.entries()) {
    if (node !== parent.childNodes[at]) parent.insertBefore(node, parent.childNodes[at] ?? null);
  }
}

/**
 * Sections and cards come and go as fights are added, so each is known by its heading.
 * @param {Node} node
 */
function identityOf(node) {
  if (!isElement(node)) return node.nodeName;
  const heading = node.querySelector(":scope > h2, :scope > h3")?.firstChild?.textContent;
  return [node.nodeName, node.classList[0], heading].join("|");
}

/** @type {(node: Node) => node is HTMLElement} */
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

/**
 * @param {ChildNode} node
 * @param {ChildNode} fresh
 */
function update(node, fresh) {
  if (!isElement(node) || !isElement(fresh)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return node;
  }
  for (const name of node.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  node.onclick = fresh.onclick;
  mend(node, [...fresh.childNodes]);
  return node;
}
