"""Joining the viewer's modules into one script."""

import pytest

from affray.viewer.bundle import bundle


def test_each_module_runs_once_in_a_scope_of_its_own(visit, write, tmp_path):
    write("a.js", 'const own = "a";\ndocument.title += own;\nexport const one = 1;\n')
    write("b.js", 'import { one } from "./a.js";\nconst own = 1;\nexport const two = one + own;\n')
    write("c.js", 'import "./a.js";\nimport {\n  two,\n} from "./b.js";\ndocument.title += two;\n')
    assert visit(f"<script type=module>{bundle(tmp_path / 'c.js')}</script>").title() == "a2"


@pytest.mark.parametrize(
    "line", ['import "./a.js";', "export let a = 1;", 'import { a as b } from "./b.js";']
)
def test_what_it_cannot_join_is_refused(write, tmp_path, line):
    with pytest.raises(ValueError, match=r"a\.js"):
        bundle(tmp_path / write("a.js", line))
