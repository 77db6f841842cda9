import halfseen_builtins
from halfseen import plugin


def test_an_author_can_import_the_base_of_every_kind_that_is_built_in():
    offered = {getattr(getattr(plugin, name), "kind", None) for name in plugin.__all__}
    assert {method.kind for method in halfseen_builtins.halfseen_methods()} <= offered
