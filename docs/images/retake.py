"""Take the manual's screenshots again: `python docs/images/retake.py`.

It needs the `test` extra and Chromium. The fight is picked by its shape and not by a fixed seed,
so that the picture stays worth showing when the example or the rules change.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import affray

HERE = Path(__file__).parent
MOST_BYTES = 250_000
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


def closest_fight() -> affray.Story:
    """Of those that the party wins, the one with fewest left standing, and then the shortest."""
    stories = (affray.run("bridge", "d3", seed=seed) for seed in range(60))
    won = (story for story in stories if story.winner == "party")
    return min(won, key=lambda story: (len(story.board.standing), story.rounds))


def take_viewer(page: Page, folder: Path) -> None:
    visit(page, folder, affray.to_html(closest_fight()), width=1360, height=970)
    blows = page.locator("#lines button", has_text=" hits ")
    blows.nth(blows.count() // 2).click()
    page.mouse.move(0, 0)
    page.screenshot(path=HERE / "viewer.png", full_page=True)


def take_comparison(page: Page, folder: Path) -> None:
    specs = ["d3", "melee-phase", "versus"]
    visit(page, folder, affray.to_html(affray.compare("bridge", specs, seed=1)), 1120, 1400)
    charts = page.locator("section", has_text="What it costs").bounding_box()
    page.set_viewport_size({"width": 1120, "height": round(charts["y"] + charts["height"]) + 22})
    page.screenshot(path=HERE / "comparison.png")


def visit(page: Page, folder: Path, html: str, width: int, height: int) -> None:
    path = folder / "page.html"
    path.write_text(html, encoding="utf-8")
    page.set_viewport_size({"width": width, "height": height})
    page.goto(path.as_uri())


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(color_scheme="light", reduced_motion="reduce")
        take_viewer(page, Path(folder))
        take_comparison(page, Path(folder))
    for picture in sorted(HERE.glob("*.png")):
        if (size := picture.stat().st_size) > MOST_BYTES:
            sys.exit(f"{picture.name} has {size:,} bytes; keep it under {MOST_BYTES:,}")


if __name__ == "__main__":
    main()
