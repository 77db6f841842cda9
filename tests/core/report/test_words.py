from halfseen._report.words import labels


def test_long_names_that_differ_only_in_the_middle_stay_apart():
    names = [f"How satisfied are you with your {x} in the last year?" for x in ("job", "home")]
    job, home = labels(names, 26)
    assert ("job" in job, "home" in home) == (True, True)
    assert max(len(job), len(home)) <= 26
