// What the page says to, and takes from, a page that shows it in a frame. docs/viewer.md lists both.

// A sandboxed page cannot know its parent's origin. It tells nothing that the parent did not give it.
const tell = (type, fields) => parent.postMessage({ type, ...fields }, "*");

const isCell = (cell) => Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger);
const listOf = (value) => (Array.isArray(value) ? value : []);

const requests = new Map(Object.entries({
  go({ step }) {
    if (step !== "end" && !Number.isInteger(step)) return;
    withoutMotion(() => player.goTo(step === "end" ? lastStep : clamp(step, 0, lastStep)));
    tell("shown");
  },

  arrange({ playing = false, detailed, closeUp, scroll }) {
    document.body.classList.toggle("playing", playing === true);
    if (typeof detailed === "boolean") byId("detailed").checked = detailed;
    if (typeof closeUp === "boolean") byId("close-up").checked = closeUp;
    player.arrange();
    if (Number.isFinite(scroll)) scrollTo(0, scroll);
  },

  highlight({ cells, combatants, asked }) {
    const ids = new Set(listOf(combatants));
    for (const each of document.querySelectorAll("[data-combatant]")) {
      const { id } = fight.combatants[each.dataset.combatant];
      each.toggleAttribute("data-offered", ids.has(id));
      each.toggleAttribute("data-asked", id === asked);
    }
    player.field.offer(listOf(cells).filter(isCell));
    player.show(player.index);
  },

  allow({ change = true, takeOver = true }) {
    document.body.classList.toggle("no-change", !change);
    document.body.classList.toggle("no-take-over", !takeOver);
  },
}));

function tellOfClick(event) {
  const picked = event.target.closest("[data-combatant]");
  if (picked) {
    const index = picked.dataset.combatant;
    tell("combatant", { id: fight.combatants[index].id, cell: stateAt(film.combatants[index], player.index).at });
  } else if (event.target.closest("#field")) {
    const cell = player.field.cellAt(event);
    if (cell) tell("cell", { cell });
  }
}

const leadsToAChange = () =>
  [...byId("working").querySelectorAll("[data-step]")].some(({ dataset }) => dataset.step < player.index && steps[dataset.step].whatif);

/** The parent can change the fight itself, so it gets buttons in place of a command to copy. */
function offerChanges() {
  const [{ whatif, text }, round] = [steps[player.index], roundOf(player.index)];
  const button = (classes, label, type, fields) => {
    const made = html("button", `action-button ${classes}`, label);
    made.addEventListener("click", () => tell(type, fields));
    return made;
  };
  const panel = byId("working");
  panel.querySelector(".part:has(.whatif)")?.remove();
  const offers = present([
    whatif && button("change-this", "Change this", "change", { seq: whatif.seq, value: whatif.value, text }),
    round && button("take-over", `Take over from ${fight.unit} ${round}`, "takeOver", { round }),
    !whatif && leadsToAChange() && html("p", "aside change-this", "To change a roll or a choice, click it below."),
  ]);
  if (offers.length) (panel.querySelector(".verdict") ?? panel.querySelector(".subject")).after(html("div", "offers", offers));
}

function talkToTheParent() {
  document.addEventListener("click", tellOfClick);
  document.addEventListener("moved", () => {
    offerChanges();
    tell("place", { step: player.index, round: roundOf(player.index) });
  });
  byId("detailed").addEventListener("change", ({ target }) => tell("arranged", { detailed: target.checked }));
  byId("close-up").addEventListener("change", ({ target }) => tell("arranged", { closeUp: target.checked }));
  addEventListener("scroll", () => tell("arranged", { scroll: scrollY }));
  addEventListener("message", ({ source, data }) => source === parent && requests.get(data?.type)?.(data));
  tell("ready", { lastStep });
}
