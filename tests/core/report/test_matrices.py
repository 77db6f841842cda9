from matplotlib.text import Text
from support.careless import CHAIN, NAMES

from halfseen._report.matrices import heat_map


def test_the_heat_map_names_every_variable():
    assert set(NAMES) <= {text.get_text() for text in heat_map(CHAIN).findobj(Text)}
