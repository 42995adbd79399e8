"""Commands for a person to paste, quoted for the shell of the system that prints them."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))


def shell_word(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # subprocess.list2cmdline quotes for no shell: it leaves bare the brackets and commas of a
    # rule spec, which PowerShell would act on. Double quotes serve both that and cmd.
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
