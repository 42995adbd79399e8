"""The entry point of the `affray` script.

It is outside the package so that it runs before `import affray`, and can switch the garbage
collector off for that. It saves 4% of a short command. `affray.cli.main` switches it on again.
"""

import gc


def main() -> int:
    gc.disable()
    import affray.cli

    return affray.cli.main()
