"""The list of what is installed, and a rule spec's outline, in the terminal."""

from collections.abc import Iterable

from rich.text import Text
from rich.tree import Tree

from affray.core.names import listing
from affray.report.terminal.screen import Screen, text
from affray.rulebook.descriptions import Description
from affray.rulebook.outline import Inventory, Listing, Node, Outline, SettingLine
from affray.study.reporting.figures import spell_value

_SOURCE_STYLES = {"printed": "green", "companion": "cyan", "assumed": "yellow"}


def print_inventory(screen: Screen, inventory: Inventory) -> None:
    def about(entry: Listing) -> Text:
        return text(entry.error, "red") if entry.error else text(entry.about)

    screen.table(["Rule set", ""], [(each.name, about(each)) for each in inventory.rulesets])
    screen.say()
    every = len([each for each in inventory.rulesets if not each.error])
    rows = [
        (each.name, "any" if len(each.rulesets) == every else ", ".join(each.rulesets), about(each))
        for each in inventory.house_rules
    ]
    screen.table(["House rule", "For", ""], rows)
    screen.say()
    screen.table(["Example", ""], [(each.name, about(each)) for each in inventory.examples])
    screen.say()
    screen.say("`affray rules SPEC` shows the round that a rule spec compiles to.", style="dim")


def print_outline(screen: Screen, outline: Outline, *, explain: bool = False) -> None:
    screen.say(text(outline.rules, "bold"), f": {outline.about}")
    for title, nodes in ((f"The {outline.unit}", outline.round), ("Other rules", outline.others)):
        if nodes:
            tree = Tree(text(title, "bold"), guide_style="dim")
            _grow(tree, nodes, outline.ruleset, explain)
            screen.say()
            screen.block(tree)
    for title, settings in (("Options", outline.options), ("Tables", outline.tables)):
        if settings:
            screen.heading(title)
        for setting in settings:
            _print_setting(screen, setting, is_table=title == "Tables")
    screen.heading("Tactics")
    screen.say(", ".join(outline.tactics), indent=2)
    screen.say()
    screen.say(
        "printed: in the rule text. companion: on another page of the game. assumed: ours.",
        style="dim",
    )


def print_description(screen: Screen, found: Description) -> None:
    source = text(f"  {found.source}", _SOURCE_STYLES.get(found.source, ""))
    screen.say(text(found.id, "bold"), text(f"  {found.kind}", "dim"), source)
    screen.say(found.doc)
    if found.subject:
        screen.heading(found.subject)
        screen.table(["", ""], list(found.fields.items()))
    if found.result:
        screen.say(f"Gives: {found.result}")
    if found.tags:
        screen.say(f"Its terms' tags: {', '.join(found.tags)}")
    if found.example:
        screen.heading("To start from")
    for line in found.example.splitlines():
        screen.verbatim(text(line, "cyan"))


def _grow(tree: Tree, nodes: Iterable[Node], ruleset: str, explain: bool) -> None:
    for node in nodes:
        is_house_rule = node.plugin != ruleset
        own_style = "bold" if node.kind == "phase" else ""
        label = text(node.id, "bold magenta" if is_house_rule else own_style)
        label += text(f"  {node.kind}" + (f" by {node.plugin}" if is_house_rule else ""), "dim")
        label += text(f"  {node.source}", _SOURCE_STYLES[node.source])
        if explain and node.doc:
            label += Text("\n") + text(node.doc, "dim")
        _grow(tree.add(label), node.children, ruleset, explain)


def _print_setting(screen: Screen, setting: SettingLine, *, is_table: bool) -> None:
    value = f": {len(setting.value)} rows" if is_table else f" = {spell_value(setting.value)}"
    choices = f" ({', '.join(map(str, setting.choices))})" if setting.choices else ""
    changed = f"  changed by {listing(setting.changed_by)}" if setting.changed_by else ""
    source = text(f"  {setting.source}", _SOURCE_STYLES[setting.source])
    screen.say(setting.id, value, choices, source, text(changed, "bold magenta"), indent=2)
    if setting.doc:
        screen.say(setting.doc, indent=6, style="dim")
    if setting.readings:
        screen.say(f"A ruling. Other readings: {spell_value(list(setting.readings))}.", indent=6)
