from support.ess import UNEVEN, size_of


def test_a_query_gets_the_mean_of_its_own_pairs_in_any_order():
    assert size_of("local", UNEVEN, 1, 2, 3) == size_of("local", UNEVEN, 3, 1, 2) == 60
