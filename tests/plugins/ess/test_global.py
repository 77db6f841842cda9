from support.ess import UNEVEN, size_of


def test_every_query_gets_the_mean_of_all_pairs():
    assert size_of("global", UNEVEN, 0, 1) == size_of("global", UNEVEN, 1, 2, 3) == 40
