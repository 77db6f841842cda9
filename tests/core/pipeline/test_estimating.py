import halfseen as hs


def test_an_imputer_feeds_a_search(gappy_chain):
    edges = hs.discover(gappy_chain, imputer="da", estimator="pearson", search="pc", jobs=1).edges
    assert sorted(map(sorted, edges[["source", "target"]].to_numpy())) == [
        [*"ab"],
        [*"bc"],
        [*"cd"],
    ]
