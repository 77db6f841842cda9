from support.pages import PAGE_NAMES, Page


def test_each_edge_is_explained_and_each_method_cited(page_result, page_html):
    page = Page(page_html)
    assert len(page_result.graph.edges) >= len(PAGE_NAMES) - 1
    for edge in page_result.graph.edges.itertuples():
        why = page_result.graph.explain(edge.source, edge.target)
        assert " ".join(why.split()) in page.text("details")
    for kind, citation in page_result.record["citations"].items():
        assert page_result.record["pipeline"][kind]["name"] in page.text("methods")
        assert all(work in page.text("methods") for work in citation.splitlines())
