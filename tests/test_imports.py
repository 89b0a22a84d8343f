"""import-linter finds circles among siblings. This also finds those that run through a package's `__init__.py`."""

from graphlib import TopologicalSorter

import grimp


def test_the_modules_can_be_ordered_so_that_each_imports_only_earlier_ones():
    graph = grimp.build_graph("facedown", "facedown_server", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("facedown.kit.rules.game") < order.index("facedown.kit")
