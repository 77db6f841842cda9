from halfseen._inference.scales.naming import names_of


def names(*clusters, others=()):
    items = [cluster.split() for cluster in clusters]
    return names_of(items, [*others, *(item for cluster in items for item in cluster)])


def test_what_the_names_share():
    assert names("A2 A1 A3", "felt_sad felt_low felt_sad_x") == ["A", "felt sad"]
    assert names("T1_anx_1 T1_anx_2", "T1_dep_1 T1_dep_2") == ["anx", "dep"]


def test_or_else_the_representative():
    assert names("q2 q1 q3", "q4 q5 q6") == ["q2 scale", "q4 scale"]


def test_never_the_name_of_a_column():
    assert names("mood1 mood2 mood3", others=["mood"]) == ["mood scale"]
