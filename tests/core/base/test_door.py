from support.careless import CHAIN


def test_a_result_reaches_its_summary_and_its_notebook_view():
    assert "4 variables" in repr(CHAIN)
    assert "<svg" in CHAIN._repr_html_()
