// Showing one of Affray's own report pages in place. A shadow root keeps its styles to itself.

const FITTING = ".masthead { display: none; } :host { display: block; }";

/** Returns the root that the page is in, for adding to it. Its scripts, if it has any, do not run. */
export function showReport(host, html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const style = page.querySelector("style");
  style.textContent = style.textContent.replaceAll(":root", ":host") + FITTING;
  root.replaceChildren(style, ...page.body.children);
  return root;
}
