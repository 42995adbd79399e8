"""The front end's files, which are the same however it is run."""

from pathlib import Path

_SITE = Path(__file__).with_name("site")
_PAGES = Path(__file__).parents[1] / "report" / "pages"


def site_files() -> dict[str, Path]:
    """Each by its address within the site. It shares the reports' styles."""
    found = (each for each in _SITE.rglob("*") if each.suffix in (".html", ".css", ".js"))
    own = {each.relative_to(_SITE).as_posix(): each for each in found}
    return own | {f"styles/{name}": _PAGES / name for name in ("base.css", "report.css")}
