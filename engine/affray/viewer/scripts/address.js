// The address holds the place, as `#step=12&rolls`, so that a reload or a link comes back to it.

const QUIET_SPELL = 350; // milliseconds: a browser refuses to rewrite an address more often

function openAtTheAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const step = clamp(Math.trunc(asked.get("step")) || 0, 0, lastStep);
  byId("detailed").checked = asked.has("rolls");
  player.arrange();
  player.goTo(step);
}

function keepTheAddress() {
  let isResting = false;
  let written = null;
  const write = () => {
    const hash = `#step=${player.index}${byId("detailed").checked ? "&rolls" : ""}`;
    if (isResting || hash === written) return;
    [isResting, written] = [true, hash];
    try {
      history.replaceState(null, "", hash);
    } catch {
      // Some previews have no address that may be changed. The page works without.
    }
    setTimeout(() => {
      isResting = false;
      write();
    }, QUIET_SPELL);
  };
  openAtTheAddress();
  document.addEventListener("moved", write);
  byId("detailed").addEventListener("change", write);
  addEventListener("hashchange", () => {
    written = null;
    openAtTheAddress();
  });
}
