"""The errors that Affray raises on purpose. Each message names the place, cause and remedy."""


class AffrayError(Exception):
    """Anything that a user can mend. The command line prints it and exits with status 2."""


class InputError(AffrayError):
    """A file, rule spec or argument is wrong."""


class ScriptError(InputError):
    """A scripted answer, roll or card does not fit the fight. No plugin is to blame for it."""


class CannotStageError(AffrayError):
    """A rule set has no way to play a valid encounter, such as one with too many sides."""


class PluginError(AffrayError):
    """A plugin would not load, clashed with another, or failed in a fight."""


class RuleError(Exception):
    """A rule misused the engine. It reaches users as a PluginError that names the line."""


class AffrayWarning(UserWarning):
    """Something was read or replayed, but not all was well."""


class PluginMissingError(PluginError):
    """A rule builds on an installed house rule that the spec does not name."""

    plugin = ""
