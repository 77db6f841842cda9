from matplotlib.text import Text
from support.careless import CHAIN

import halfseen as hs
from halfseen._report.charts import dendrogram


def test_the_dendrogram_names_every_variable_with_its_cluster():
    partition = hs.cluster(CHAIN, k=2, clustering="hierarchical")
    shown = {text.get_text() for text in dendrogram(partition).findobj(Text)}
    assert {f"{name} ({k})" for name, k in partition.labels.items()} <= shown
