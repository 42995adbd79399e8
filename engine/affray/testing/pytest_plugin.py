"""The pytest plugin: scenario files run as tests, and `scripted` sets up a fight."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pytest

from affray.core.errors import AffrayError
from affray.log.story import Story
from affray.rulebook.plugins.loader import adopt_if_imported
from affray.rulebook.plugins.sources import resolve_spec
from affray.testing import scenarios


@pytest.fixture
def scripted(request: pytest.FixtureRequest) -> Callable[..., Story]:
    """`affray.testing.scripted`, with relative paths starting from the test's own folder."""

    def scripted(
        rules: str, *rounds: Mapping[str, Any], folder: Path = request.path.parent, **options: Any
    ) -> Story:
        sources = resolve_spec(rules, folder)
        for source in sources:
            if source.origin == "file":
                adopt_if_imported(source, sources[0])
        return scenarios.scripted(rules, *rounds, folder=folder, **options)

    return scripted


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A scenario is any `*.scenario.toml` or `*.scenario.json`."""
    if file_path.name.endswith((".scenario.toml", ".scenario.json")):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioItem.from_parent(self, name=self.path.name.partition(".")[0])


class ScenarioItem(pytest.Item):
    def runtest(self) -> None:
        scenarios.check_scenario(self.path)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, AssertionError | AffrayError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"scenario {self.name}"
