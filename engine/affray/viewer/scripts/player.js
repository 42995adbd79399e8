// Where we are in the fight. Each move is announced on the document as a `moved` event.

const PACE = 1100; // milliseconds a line
const ICONS = { Play: "M4.5 2.5v11L13.5 8z", Pause: "M3.5 3h3v10h-3zM9.5 3h3v10h-3z" };

class Player {
  field = new Field();
  roster = new Roster();
  narration = new Narration();
  timeline = new Timeline();
  index = 0;
  explained = null;
  timer = null;
  /** The places from which links were followed to get here, the latest last. */
  trail = [];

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
    const { during } = steps[index];
    const run = during && during !== index ? ` · ${steps[during].text.replace(/\.$/, "")}` : "";
    byId("when").textContent = roundName(roundOf(index)) + run;
    byId("when").hidden = steps[index].kind === "round";
    byId("now").textContent = steps[index].text;
    this.roster.draw(index, states);
    drawTable(index, states);
    this.field.draw(index, states);
    this.narration.draw(index);
    this.timeline.draw(index);
    drawWayBack(this.trail.at(-1));
    // Drawing the same step again, as on a resize, must not close a term that is being read.
    if (index === this.explained) return;
    this.explained = index;
    drawWhy(index);
    document.dispatchEvent(new Event("moved"));
  }

  /** Follows a link, so that `retrace` can come back to the same part of the same explanation. */
  follow(index) {
    const here = { index: this.index, detailed: byId("detailed").checked, scroll: byId("working").scrollTop };
    this.goTo(index, [...this.trail, here]);
  }

  retrace() {
    if (!this.trail.length) return;
    const { index, detailed, scroll } = this.trail.pop();
    this.index = index;
    byId("detailed").checked = detailed;
    this.arrange();
    byId("working").scrollTop = scroll;
  }

  /** Goes to any step, switching the rolls and declarations on if it is one of them. */
  goTo(index, trail = []) {
    this.pause();
    this.trail = trail;
    if (this.stops.includes(index)) return this.show(index);
    this.index = index;
    byId("detailed").checked = true;
    this.arrange();
  }

  stopAfter(count) {
    return this.stops[clamp(lastUpTo(this.stops, this.index) + count, 0, this.stops.length - 1)];
  }

  play() {
    this.trail = [];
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
