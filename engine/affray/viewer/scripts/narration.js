// The list of lines, which follows the player.

const MOST_LINES = 1500;

class Narration {
  list = byId("lines");

  /** `stops` are the steps to list. A long fight lists one round's at a time, and every heading. */
  arrange(stops) {
    this.stops = stops;
    this.listed = null;
  }

  draw(index) {
    const round = this.stops.length > MOST_LINES ? roundOf(index) : "all";
    const hadFocus = this.list.contains(document.activeElement);
    if (round !== this.listed) this.fill(round);
    this.current?.removeAttribute("aria-current");
    this.current?.firstChild.setAttribute("tabindex", -1);
    this.current = this.lines.get(index);
    this.current.setAttribute("aria-current", "step");
    this.current.firstChild.removeAttribute("tabindex");
    if (hadFocus) this.current.firstChild.focus({ preventScroll: true });
    this.reveal(this.current);
  }

  fill(round) {
    const wanted = (index) => round === "all" || steps[index].kind === "round" || roundOf(index) === round;
    this.lines = new Map(this.stops.filter(wanted).map((index) => [index, lineFor(index)]));
    this.list.replaceChildren();
    for (const line of this.lines.values()) this.list.append(line);
    this.listed = round;
  }

  /** Scrolls the list alone. `scrollIntoView` would drag the page along on a phone. */
  reveal({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.list;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      this.list.scrollTop = offsetTop - clientHeight / 3;
    }
  }
}

function lineFor(index) {
  const { text, kind = "line", minor, who, during, change } = steps[index];
  const side = who === undefined ? "" : seriesOf(fight.combatants[who].side);
  const bracket = during === index ? "at-once heading" : during ? "at-once" : "";
  const button = jump(index, "", text, during === index && html("span", "pill", "all at once"), changeNote(change));
  button.tabIndex = -1;
  return html("li", `is-${kind} ${minor ? "minor" : ""} ${side} ${bracket}`, button);
}

const changeNote = (change) => change && html("span", "change", change);
