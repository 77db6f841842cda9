from halfseen.plugin import Context


def test_a_stream_follows_from_the_seed_and_the_labels_alone():
    contexts = [Context(1), Context(2), Context(1).child("a"), Context(1).child("b")]
    assert len({context.rng().random() for context in contexts}) == 4
    assert Context(1, jobs=3).worker("a").rng().random() == contexts[2].rng().random()


def test_threads_keep_the_order_of_the_tasks():
    assert Context(jobs=2).map(str, range(10)) == list("0123456789")
