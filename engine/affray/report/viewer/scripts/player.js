// Where we are in the fight, and the buttons and keys that move it.

const PACE = 1100; // milliseconds a line
const ICONS = { Play: "M4.5 2.5v11L13.5 8z", Pause: "M3.5 3h3v10h-3zM9.5 3h3v10h-3z" };

class Player {
  field = new Field();
  roster = new Roster();
  narration = new Narration();
  timeline = new Timeline();
  index = 0;
  timer = null;

  /** Works out which steps to stop at. The last is always one, whatever its kind. */
  arrange() {
    const detailed = byId("detailed").checked;
    this.stops = [...steps.keys()].filter((at) => detailed || !steps[at].minor || at === lastStep);
    this.narration.arrange(this.stops);
    this.resize();
  }

  resize() {
    this.timeline.arrange(this.stops);
    this.show(this.stops[lastUpTo(this.stops, this.index)]);
  }

  show(index) {
    this.index = index;
    const states = film.combatants.map((tracks) => stateAt(tracks, index));
    byId("when").textContent = roundName(roundOf(index));
    byId("when").hidden = steps[index].kind === "round";
    byId("now").textContent = steps[index].text;
    this.roster.draw(index, states);
    drawTable(index, states);
    this.field.draw(index, states);
    this.narration.draw(index);
    this.timeline.draw(index);
    drawWorking(index);
  }

  /** Goes to any step, switching the rolls and declarations on if it is one of them. */
  goTo(index) {
    this.pause();
    if (this.stops.includes(index)) return this.show(index);
    this.index = index;
    byId("detailed").checked = true;
    this.arrange();
  }

  stopAfter(count) {
    return this.stops[clamp(lastUpTo(this.stops, this.index) + count, 0, this.stops.length - 1)];
  }

  play() {
    if (this.index === lastStep) this.show(0);
    const advance = () => {
      this.show(this.stopAfter(1));
      if (this.index === lastStep) this.pause();
      else this.timer = setTimeout(advance, PACE / byId("speed").value);
    };
    this.timer = setTimeout(advance, PACE / 4);
    this.offer("Pause");
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.offer("Play");
  }

  offer(action) {
    fill(byId("play"), { "aria-label": action, title: `${action} (Space)` }, []);
    byId("play").querySelector("path").setAttribute("d", ICONS[action]);
    // A screen reader cannot keep up with the lines as they play.
    byId("now").setAttribute("aria-live", action === "Play" ? "polite" : "off");
  }
}

const player = new Player();

const buttons = {
  play: () => (player.timer ? player.pause() : player.play()),
  back: () => player.goTo(player.stopAfter(-1)),
  forward: () => player.goTo(player.stopAfter(1)),
  "previous-round": () => player.goTo(roundStarts[roundOf(player.index - 1)] ?? 0),
  "next-round": () => player.goTo(roundStarts[roundOf(player.index) + 1] ?? lastStep),
};

const keys = {
  " ": buttons.play,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.forward,
  "Shift+ArrowLeft": buttons["previous-round"],
  "Shift+ArrowRight": buttons["next-round"],
  Home: () => player.goTo(0),
  End: () => player.goTo(lastStep),
  d: () => byId("detailed").click(),
  z: () => byId("close-up").click(),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
byId("scrubber").addEventListener("input", ({ target }) => player.goTo(player.stops[target.value]));
byId("detailed").addEventListener("change", () => player.arrange());
byId("close-up").addEventListener("change", () => player.show(player.index));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (button) player.goTo(Number(button.dataset.step));
});

document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, altKey, ctrlKey, metaKey } = event;
  const action = keys[key.length === 1 ? key.toLowerCase() : (shiftKey ? "Shift+" : "") + key];
  // Space still presses a control that has the focus. On a line it plays, as that is where we are.
  const isPressing = key === " " && target.matches("button, summary, [type=checkbox]") && !target.closest("#lines");
  if (!action || altKey || ctrlKey || metaKey || isPressing || target.matches("select")) return;
  event.preventDefault();
  action();
});

player.arrange();
new ResizeObserver(() => player.resize()).observe(byId("field"));
// Only now, so that the tokens do not fly in from a corner as the page opens.
requestAnimationFrame(() => requestAnimationFrame(() => document.body.classList.add("ready")));
