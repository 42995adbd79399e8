"""The changes of play that are worth trying for a side, found by watching it fight."""

import copy
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, get_args

from affray.core.model.combatants import Combatant
from affray.core.model.questions import Choice, option_key, option_label, question_id
from affray.core.model.records import Record
from affray.core.rules.parts import Action, Dial
from affray.core.rules.policies import Policy, When
from affray.core.rules.tactics import Tactic, default_answer, first_answer
from affray.core.rules.view import View
from affray.rulebook.stage import Stage

# A question with more answers than this is about places or amounts, which a policy cannot name.
_MOST_ANSWERS = 12
_PREAMBLES: dict[When, str] = {
    "always": "",
    "hurt": "when at half health or less, ",
    "unhurt": "while above half health, ",
    "outnumbered": "when outnumbered, ",
    "outnumbering": "when the foe is outnumbered, ",
}


class Change(Record, omit_defaults=True):
    """One change of play: a `policy`, or else a `dial` and its `value`. `says` tells a player."""

    says: str
    policy: Policy | None = None
    dial: str | None = None
    value: float | None = None

    @property
    def subject(self) -> tuple[str, ...]:
        """Two changes of one subject would contradict each other."""
        if self.policy is None:
            return (str(self.dial),)
        return self.policy.question, str(self.policy.choose or self.policy.avoid)


@dataclass(slots=True)
class Asked:
    """One question, as a side met it. `house` has the answers that a house rule brought."""

    prompts: set[str] = field(default_factory=set)
    labels: dict[str, str] = field(default_factory=dict)
    offered: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)
    house: set[str] = field(default_factory=set)
    is_menu: bool = False
    is_about_people: bool = False


class Habits:
    """What a side was asked in a few fights, what it answered, and which dials it consulted."""

    FIGHTS = 30

    def __init__(
        self, stage: Stage, side: str, seed: int, on_fight: Callable[[], None] = lambda: None
    ) -> None:
        self._stage, self._side = stage, side
        self.questions: dict[str, Asked] = {}
        self._whens: list[When] = [
            when
            for when in get_args(When)
            if ("hurt" not in when or stage.rulebook.ruleset.health)
            and ("outnumber" not in when or len(stage.muster.typical) > 2)
        ]
        self._read: set[str] = set()
        self._watch(seed, on_fight)

    def _watch(self, seed: int, on_fight: Callable[[], None]) -> None:
        watched, rulebook = copy.copy(self._stage), self._stage.rulebook.watching(self._read)
        tactics = {name: self._noting(each) for name, each in rulebook.wiring.tactics.items()}
        watched.rulebook = rulebook.rewired(tactics=tactics)
        for number in range(self.FIGHTS):
            trace = watched.fight_out(watched.keys(seed, number)).trace
            on_fight()
            for _, question in trace.defaulted:
                if asked := self.questions.get(question):
                    asked.house |= asked.offered.keys() - asked.chosen.keys() or {"yes"}

    def _noting(self, tactic: Tactic) -> Tactic:
        def answer(view: View, question: Choice[Any]) -> Any:
            chain = tactic.answerers.get(question_id(question), tactic.otherwise)
            advice = first_answer(chain, view, question)
            if view.me.side == self._side:
                self._note(question, default_answer(question) if advice is None else advice)
            return advice

        return Tactic(tactic.name, dict.fromkeys(tactic.answerers, (answer,)), (answer,))

    def _note(self, question: Choice[Any], chosen: object) -> None:
        asked = self.questions.setdefault(question_id(question), Asked())
        asked.prompts.add(question.prompt)
        asked.chosen[option_key(chosen)] += 1
        for option in question.options:
            if isinstance(option, Combatant):
                asked.is_about_people = True
            elif isinstance(option, Action | str | int):
                asked.offered[option_key(option)] += 1
                asked.labels[option_key(option)] = option_label(option)
            if isinstance(option, Action):
                asked.is_menu = True
                if option.plugin != self._stage.rulebook.name:
                    asked.house.add(option.name)

    def changes(self) -> Iterator[Change]:
        """Every change that could make the side play otherwise than it did."""
        for dial in self._stage.rulebook.registry.of(Dial):
            now = self._stage.rulebook.settings.values[dial].get(self._side, dial.default)
            for value in (dial.default, *dial.tries) if dial.id in self._read else ():
                if value != now:
                    says = f"{dial.doc.rstrip('.')}: {value:g}, not {now:g}"
                    yield Change(says, dial=dial.id, value=value)
        for question, asked in self.questions.items():
            if asked.is_about_people and self._stage.rulebook.ruleset.health:
                yield self.change(Policy(question, pick="weakest"))
                yield self.change(Policy(question, pick="strongest"))
            for answer, offers in (
                asked.offered.items() if len(asked.offered) <= _MOST_ANSWERS else ()
            ):
                if asked.chosen[answer] < offers:
                    yield from self.choosing(question, answer)
                # Between two answers, avoiding one is choosing the other.
                if asked.chosen[answer] and len(asked.offered) > 2:
                    yield self.change(Policy(question, avoid=answer))

    def choosing(self, question: str, answer: str) -> list[Change]:
        """Giving this answer always, and then in each kind of situation."""
        return [self.change(Policy(question, choose=answer, when=when)) for when in self._whens]

    def change(self, policy: Policy) -> Change:
        return Change(self._words(policy), policy.replace(side=self._side))

    def topic(self, question: str, answer: str) -> str:
        """An answer in a player's words, such as `parry`."""
        asked = self.questions[question]
        label = asked.labels.get(answer, answer)
        return label if asked.is_menu else f'answer {label} to "{self._prompt(question)}"'

    def _prompt(self, question: str) -> str:
        """A prompt that names people or figures is another each time, so its id stands for it."""
        prompts = self.questions[question].prompts
        return min(prompts) if len(prompts) == 1 else question.replace("_", " ")

    def _words(self, policy: Policy) -> str:
        if policy.pick:
            whom = "most" if policy.pick == "weakest" else "least"
            words = f'pick the {whom} hurt when asked "{self._prompt(policy.question)}"'
        elif policy.choose is None:
            words = f"never {self.topic(policy.question, str(policy.avoid))}"
        else:
            words = f"{self.topic(policy.question, str(policy.choose))} whenever you can"
        words = _PREAMBLES[policy.when] + words
        return words[0].upper() + words[1:]
