// Opening the page: by itself at the place in its address, or in a frame where its parent says.

/** So that the tokens do not fly in from a corner, or across the field, on a leap that nobody saw. */
function withoutMotion(leap) {
  document.body.classList.remove("ready");
  leap();
  requestAnimationFrame(() => requestAnimationFrame(() => document.body.classList.add("ready")));
}

withoutMotion(() => {
  player.arrange();
  if (parent === window) keepTheAddress();
  else talkToTheParent();
});
new ResizeObserver(() => player.resize()).observe(byId("field"));
