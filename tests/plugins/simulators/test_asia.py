import halfseen as hs


def test_the_network_has_its_eight_edges_and_three_have_no_direction():
    truth = hs.simulate("asia", n=20)
    assert truth.data.shape == (20, 8)
    assert truth.graph.edges["type"].value_counts().to_dict() == {"directed": 5, "undirected": 3}
