from support.studies import PC, study


def test_labels_stay_text():
    label = "<b>$x^$</b>"
    done = study(methods={label: PC}, replicates=2)
    assert "<b>" not in done._repr_html_()
    assert "&lt;b&gt;$x^$" in done.plot("shd")._repr_svg_()
