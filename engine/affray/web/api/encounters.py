"""Encounters: reading what people bring, and what each system makes of it."""

from affray.web.api.encounter_checks import check
from affray.web.api.encounter_files import combatants, example, keys_in, read
from affray.web.api.encounter_saving import file_text, keys_text
from affray.web.api.encounter_stock import stock

__all__ = ["check", "combatants", "example", "file_text", "keys_in", "keys_text", "read", "stock"]
