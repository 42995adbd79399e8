"""The `affray` command. Each subcommand is a thin layer over one library call."""

from affray.cli.app import main

__all__ = ["main"]
