"""Building each tactic from the answers that the rule set and the house rules give it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from affray.core.errors import PluginError
from affray.core.model.questions import Choice
from affray.core.names import quoted, suggest
from affray.core.rules.parts import Action, Menu
from affray.core.rules.patches import AppliesTo
from affray.core.rules.policies import following
from affray.core.rules.tactics import Answerer, Tactic, answer_at_random
from affray.core.rules.view import View
from affray.reading.places import Problems
from affray.rulebook.advice import best_target, stay_to_act, take_advice
from affray.rulebook.conditions import STRUGGLE, take_way_out
from affray.rulebook.registry import Registry
from affray.rulebook.retreats import RETREATING, lacks_a_retreat, leave_or_wait
from affray.rulebook.settings import side_meant

# The value of `Action.attack` that each tactic keeps to; `standard` takes either.
_TASTES = {"standard": (True, False), "aggressive": (True,), "defensive": (False,)}
LOOKAHEAD = "lookahead"
TURN_MENUS = "affray.turn_menus"
"""Stands, among a tactic's questions, for the main menu and any that comes before it."""
Chains = dict[str, tuple[Answerer, ...]]


def compile_tactics(
    registry: Registry,
    menus: Mapping[Menu, Collection[Action]],
    confined: Mapping[str, AppliesTo],
) -> dict[str, Tactic]:
    """A chain runs: a way out, later house rules, earlier ones, advised actions, the rule set."""
    ruleset, *house_rules = registry.declared
    chains: dict[str, Chains] = {name: {} for name in (*_TASTES, "random")}
    turn_menus = [menu.name for menu in menus if menu.main or menu.before_main]
    chains[RETREATING] = {}
    likes = {RETREATING: "standard"}

    def prepend(tactic: str, question: str, answerer: Answerer) -> None:
        chain = chains.setdefault(tactic, {})
        chain[question] = (answerer, *chain.get(question, ()))

    def add_answers(plugin: str) -> None:
        in_order = sorted(registry.declared[plugin].answers, key=lambda each: not each.first)
        for answer in reversed(in_order):
            for tactic in answer.tactics:
                if tactic not in chains:
                    likes[tactic] = answer.like
                for question in turn_menus if TURN_MENUS in answer.questions else answer.questions:
                    prepend(tactic, question, _confined(confined.get(plugin), answer.function))

    def add_advice(tactic: str) -> None:
        advised = {
            menu: [each for each in actions if each.advised and each.attack in _TASTES[tactic]]
            for menu, actions in menus.items()
        }
        for main in (menu for menu in menus if menu.main):
            to_come = [each for each in advised[main] if each.timing not in main.declared_first]
            if from_afar := [each for each in to_come if each.from_afar]:
                for name in (menu.name for menu in menus if menu.before_main):
                    prepend(tactic, name, stay_to_act(main, from_afar, chains[tactic][name]))
        for menu, actions in menus.items():
            if advised[menu]:
                prepend(tactic, menu.name, take_advice(advised[menu]))
            for action in actions:
                if action.weighed and action.targets:
                    prepend(tactic, action.asks, best_target(action))

    for menu in menus:
        for tactic, taste in _TASTES.items():
            prepend(tactic, menu.name, _first_action(attack=taste[0]))
        if lacks_a_retreat(registry) and menu.name in turn_menus:
            prepend(RETREATING, menu.name, leave_or_wait)
    add_answers(ruleset)
    for tactic in _TASTES:
        add_advice(tactic)
    for plugin in house_rules:
        add_answers(plugin)
    for menu in (menu for menu, actions in menus.items() if STRUGGLE in actions):
        for tactic in chains:
            prepend(tactic, menu.name, take_way_out)

    tactics = {name: _tactic(name, chains[name], Tactic(name, {})) for name in _TASTES}
    tactics["random"] = _tactic("random", chains["random"], Tactic("", {}, (answer_at_random,)))
    for name, like in likes.items():
        if like not in tactics:
            raise PluginError(
                f"the tactic {name} is like the unknown {like!r}; {suggest(like, tactics)}"
            )
        tactics[name] = _tactic(name, chains[name], tactics[like])
    return tactics


def with_policies(
    tactics: dict[str, Tactic],
    registry: Registry,
    menus: Mapping[Menu, Collection[Action]],
    sides: Sequence[str],
) -> dict[str, Tactic]:
    """Policies lie over every tactic, and a later one over an earlier."""
    problems = Problems()
    actions = {menu.name: [action.name for action in own] for menu, own in menus.items()}
    for policy, place in (each for rules in registry.declared.values() for each in rules.policies):
        named, known = policy.choose or policy.avoid, actions.get(policy.question)
        if named and known and named not in known:
            problems.add(place, f"that menu has no action {quoted(named)}; {suggest(named, known)}")
        side = policy.side and side_meant(policy.side, sides, place, problems)
        for name, tactic in tactics.items():
            beneath = tactic.answerers.get(policy.question, tactic.otherwise)
            on_top = following(policy.replace(side=side), beneath)
            tactics[name] = _tactic(name, {policy.question: (on_top,)}, tactic)
    problems.raise_any()
    return tactics


def _tactic(name: str, own: Chains, like: Tactic) -> Tactic:
    chains = {key: chain + like.answerers.get(key, like.otherwise) for key, chain in own.items()}
    return Tactic(name, {**like.answerers, **chains}, like.otherwise)


def _first_action(*, attack: bool) -> Answerer:
    def answer(view: View, question: Choice[Action]) -> Action | None:
        for action in question.options:
            # One with a worth or a range, and advice against it, is not for want of better.
            if action.attack == attack and not (action.advised and action.from_afar):
                return action
        return None

    return answer


def _confined(only: AppliesTo | None, answerer: Answerer) -> Answerer:
    def answer(view: View, question: Choice[Any]) -> Any:
        me = view.me
        return answerer(view, question) if only and only.admits(me.id, me.name, me.side) else None

    return answerer if only is None else answer
