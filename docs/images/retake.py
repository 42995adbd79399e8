"""Take the manual's screenshots again: `python docs/images/retake.py [NAME ...]`.

It needs the `test` extra and Chromium. The fight is picked by its shape and not by a fixed seed,
so that the picture stays worth showing when the example or the rules change.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import affray

HERE = Path(__file__).parent
MOST_BYTES = 250_000
PARTY = """Hilde, Fighter 7: STR 17; hp 48; plate mail, shield, long sword
Brand, Fighter 6: STR 16; hp 40; plate mail, shield, battle axe
Odo, Cleric 6: hp 32; chain mail, shield, mace"""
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
    charts = page.locator("section", has_text="Worth knowing").bounding_box()
    page.set_viewport_size({"width": 1120, "height": round(charts["y"] + charts["height"]) + 22})
    page.screenshot(path=HERE / "comparison.png")


def take_workbench(page: Page, folder: Path) -> None:
    command = [sys.executable, "-m", "affray", "web", str(folder), "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.set_viewport_size({"width": 1280, "height": 860})
            page.goto(server.stdout.readline())
            page.get_by_role("region", name="bandits").get_by_text("Replace…").click()
            page.get_by_role("button", name="Troll").click()
            page.get_by_role("region", name="escort").get_by_text("Replace…").click()
            page.keyboard.insert_text(PARTY)
            page.get_by_role("button", name="Use these").click()
            page.get_by_role("group", name="Hilde").wait_for()
            page.get_by_label("Name of the encounter").fill("The troll at the ford")
            page.get_by_role("button", name="Work out the odds").click()
            page.locator(".study[data-state=done]").wait_for(timeout=600_000)
            page.mouse.move(0, 0)
            page.screenshot(path=HERE / "workbench.png")
        finally:
            server.terminate()


def visit(page: Page, folder: Path, html: str, width: int, height: int) -> None:
    path = folder / "page.html"
    path.write_text(html, encoding="utf-8")
    page.set_viewport_size({"width": width, "height": height})
    page.goto(path.as_uri())


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(color_scheme="light", reduced_motion="reduce")
        takes = {"viewer": take_viewer, "comparison": take_comparison, "workbench": take_workbench}
        for name in sys.argv[1:] or takes:
            takes[name](page, Path(folder))
    for picture in sorted(HERE.glob("*.png")):
        if (size := picture.stat().st_size) > MOST_BYTES:
            sys.exit(f"{picture.name} has {size:,} bytes; keep it under {MOST_BYTES:,}")


if __name__ == "__main__":
    main()
