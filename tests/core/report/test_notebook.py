def test_results_and_pictures_show_themselves_in_jupyter(pictured_result):
    assert "<svg" in pictured_result.graph.plot()._repr_mimebundle_()["image/svg+xml"]
    assert "<svg" in pictured_result.partition.plot()._repr_svg_()
    for part in (
        pictured_result,
        pictured_result.graph,
        pictured_result.partition,
        pictured_result.estimate,
        pictured_result.estimate.table,
    ):
        html = part._repr_html_()
        assert "<svg" in html
        assert "&lt;b&gt;x" in html
        assert "<b>x" not in html
