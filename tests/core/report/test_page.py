import re
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support.pages import PAGE_NAMES, Page, chain

import halfseen as hs
from halfseen._pipeline.execute import execute
from halfseen._pipeline.plan import Choices
from halfseen._report.page import render

SECTIONS = ["findings", "doubts", "columns", "details", "gaps", "assumptions", "methods"]


def job(name, data, **choices):
    return execute(data, Choices(job=name, **choices), {}, jobs=1).result()


def test_the_seven_sections_come_in_order_with_their_pictures(page_html):
    page = Page(page_html)
    assert list(page.sections) == SECTIONS
    assert page.pictures() == ["graph", "heatmap", "map", "missingness", "overlap", "convergence"]


def test_users_text_stays_text(page_html):
    page = Page(page_html)
    for name in PAGE_NAMES:
        assert all(name in page.text(section) for section in ("findings", "columns", "details"))
    assert "<i>one</i>" in page.text("columns")
    tags = [tag for tag, _ in page.tags]
    assert (tags.count("script"), tags.count("img"), tags.count("i")) == (1, 0, 0)


def test_the_page_holds_no_cell_and_no_folder(page_frame, tmp_path):
    path = tmp_path / "private folder" / "study.csv"
    path.parent.mkdir()
    page_frame.round(6).drop(columns="site").to_csv(path, index=False)
    page = Page(render(job("correlate", path, estimator="spearman")))
    text = " ".join(map(page.text, SECTIONS))
    cells = {str(v) for v in page_frame[PAGE_NAMES].round(6).to_numpy().ravel()} - {"nan"}
    assert not (cells | set(map(str, page_frame["code"]))) & set(re.findall(r"-?\d[\d.]*\d", text))
    assert "study.csv" in text
    assert "private folder" not in text


def test_a_reopened_result_gives_the_same_page(page_result, page_html, tmp_path):
    folder = page_result.save(tmp_path / "out")
    assert (folder / "report.html").read_text(encoding="utf-8") == page_html
    assert render(hs.load(folder)) == page_html


@pytest.mark.parametrize(
    ("name", "choices", "words"),
    [
        ("correlate", {"estimator": "spearman"}, "A correlation says"),
        ("discover", {"estimator": "spearman", "search": "pc"}, "may cause which"),
        ("cluster", {"estimator": "spearman", "clustering": "hierarchical"}, "belong together"),
        ("impute", {"imputer": "mean"}, "hides how uncertain"),
        ("impute", {"imputer": "listwise"}, "keeping"),
    ],
)
def test_every_job_has_a_page(name, choices, words):
    page = Page(render(job(name, chain("abcd"), **choices)))
    assert list(page.sections) == SECTIONS
    assert words in page.text("findings")
    assert ("No hidden common cause" in page.text("assumptions")) == (name == "discover")


def test_a_pag_has_its_marks_explained_and_allows_hidden_causes():
    estimate = hs.Estimate.from_matrix(chain("abcd").corr(), n=300)
    page = Page(render(job("discover", estimate, search="fci")))
    assert "Undecided at both ends" in page.text("findings")
    assert "Hidden common causes are allowed" in page.text("assumptions")
    assert "No hidden common cause" not in page.text("assumptions")


def test_a_complete_table_of_noise_claims_nothing():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 4)), columns=list("abcd"))
    page = Page(render(job("analyze", noise, estimator="spearman")))
    assert "No edge was found" in page.text("findings")
    assert "No clusters were found" in page.text("findings")
    assert "None of the automatic checks" in page.text("doubts")
    assert "(MAR)" not in page.text("assumptions")


def test_a_dense_graph_comes_as_its_strongest_edges_and_then_whole():
    estimate = hs.Estimate.from_matrix(np.eye(12) + 0.3, 500)
    graph = hs.Graph.from_pdag(estimate.names, np.tri(12, k=-1), estimate=estimate)
    html = render(replace(job("discover", estimate, search="pc"), graph=graph))
    assert [svg.count('class="edge"') for svg in html.split("<figure")[1:3]] == [40, 66]
    assert "leaves out its 26 weaker edges" in Page(html).text("findings")


def test_in_a_browser_it_is_offline_and_its_tables_sort_and_search(
    page_result, page_html, tmp_path
):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("no chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    path = tmp_path / "report.html"
    path.write_text(page_html, encoding="utf-8")
    edges, problems, requests = page_result.graph.edges, [], []
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        rows = page.locator("#edge-table tbody tr:visible")
        for descending in (True, False):
            page.locator("#edge-table").get_by_role("button", name="Effective n").click()
            sizes = [int(text) for text in rows.locator("td:nth-child(8)").all_text_contents()]
            assert sizes == sorted(map(round, edges["effective_n"]), reverse=descending)
            assert sizes[0] != sizes[-1]
        page.locator("#details input").first.fill("=1+2")
        assert rows.count() == edges.isin(["=1+2"]).any(axis=1).sum() < len(edges)
        page.locator("[data-id=v4]").click()
        assert page.locator(".edge:not(.faded)").count() == rows.count()
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert problems == []
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
