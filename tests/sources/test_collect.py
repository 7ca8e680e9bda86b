"""`collect` against loopback servers that follow each service's documented answers."""

import pytest

from onto_induce.api.collect import collect
from onto_induce.errors import InputError
from onto_induce.sources import read_documents


def europe_pmc(query):
    """Three pages of two records; the second of each has no abstract."""
    number = 0 if query["cursorMark"] == "*" else int(query["cursorMark"].removeprefix("Ao+/="))
    record = {"source": "MED", "id": str(number), "title": "On <i>cane</i>", "firstPublicationDate": "2020-05-17"}
    abstract = {"abstractText": f"<h4>Aim</h4>Study {number}, p < 0.05.", "pmcid": f"PMC{number}", "isOpenAccess": "Y"}
    records = [record | abstract, record] if "cane" in query["query"] else []
    onward = {"nextCursorMark": f"Ao+/={number + 1}"} if number < 2 else {}
    return {"hitCount": 6, "resultList": {"result": records}, **onward}


def test_europe_pmc_is_paged_by_its_cursor(serve, cli, tmp_path):
    site = serve({"/rest/search": europe_pmc})
    (tmp_path / "terms.txt").write_text('cane\nx" OR "y\n')
    output = tmp_path / "corpus.jsonl.gz"
    result = cli("collect", "--terms", tmp_path / "terms.txt", "--europe-pmc-url", f"{site.url}/rest", "-o", output)
    assert result.status == 0
    assert "Documents: 3 " in result.out
    assert 'Nothing found for: x" OR "y' in result.out
    assert site.log[-1].query["query"] == '("x OR y") AND HAS_ABSTRACT:y'
    first = read_documents([output]).documents[0]
    assert (first.id, first.date) == ("https://europepmc.org/article/MED/0", "2020-05-17")
    assert first.text == "On cane\n\nAim\n\nStudy 0, p < 0.05."
    assert dict(first.fields).keys() == {"url", "retrieved", "pmcid", "terms"}


def test_only_the_pages_that_are_needed_are_asked_for(serve, tmp_path):
    site = serve({"/search": europe_pmc, "/PMC0/fullTextXML": "<article><front/><body><p>Whole.</p></body></article>"})
    found = collect(tmp_path / "c.jsonl", terms=["cane"], europe_pmc=site.url, per_term=2, full_text=True)
    assert [document.text[-6:] for document in found.documents] == ["Whole.", " 0.05."]
    assert site.paths == ["/search", "/PMC0/fullTextXML", "/search", "/PMC1/fullTextXML"]


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ({"errCode": 404, "errMsg": "Too long"}, "Too long"),
        ({"version": "6.9"}, "not answer as"),
        ((503, {}, ""), "503"),
    ],
)
def test_a_failed_run_goes_on_from_where_it_stopped(serve, tmp_path, failure, cause):
    site = serve({"/search": lambda query: europe_pmc(query) if query["cursorMark"] == "*" else failure})
    with pytest.raises(InputError, match=cause):
        collect(tmp_path / "c.jsonl", terms=["cane"], europe_pmc=site.url)
    site.routes["/search"] = europe_pmc
    site.log.clear()
    assert collect(tmp_path / "c.jsonl", terms=["cane"], europe_pmc=site.url).added == 3
    assert [request.query["cursorMark"] for request in site.log] == ["Ao+/=1", "Ao+/=2"]


def test_searxng_results_are_fetched_politely_and_never_from_a_private_address(serve, internet, tmp_path):
    web = serve({"/robots.txt": "User-agent: *\nDisallow: /closed", "/a": "one", "/b": "two", "/closed": "no"})
    public = f"http://public.test:{web.server_port}"
    site = serve({})
    pages = {"1": [f"{public}/a", f"{public}/closed", f"{site.url}/config", "magnet:?x"], "2": [f"{public}/b"]}
    site.routes["/search"] = lambda query: {"results": [{"url": u} for u in pages.get(query["pageno"], pages["2"])]}
    found = collect(tmp_path / "c.jsonl", terms=["reed !g"], context="music", searxng=site.url, lang="en")
    assert [document.text for document in found.documents] == ["one", "two"]
    assert (site.paths, web.paths, len(found.skipped)) == (["/search"] * 3, ["/a", "/b"], 2)
    assert site.log[0].query == {"q": '"reed g" music', "format": "json", "language": "en", "pageno": "1"}


def test_searxng_failures_name_their_cause(serve, tmp_path, caplog):
    site = serve({"/search": [(403, {}, ""), {"results": [], "unresponsive_engines": [["brave", "timeout"]]}]})
    with pytest.raises(InputError, match="Add json to search"):
        collect(tmp_path / "c.jsonl", terms=["reed"], searxng=site.url)
    with pytest.raises(InputError, match="No document"):
        collect(tmp_path / "c.jsonl", terms=["reed"], searxng=site.url)
    assert "brave: timeout" in caplog.text
    assert not list(tmp_path.iterdir())


def test_a_lagging_wiki_is_asked_again_and_a_closed_one_is_named(serve, tmp_path):
    lag = (200, {"MediaWiki-API-Error": "maxlag", "Retry-After": "0"}, {"error": {"code": "maxlag"}})
    site = serve({"/w/api.php": [lag, {"error": {"code": "readapidenied", "info": "No."}}]})
    with pytest.raises(InputError, match="needs a login"):
        collect(tmp_path / "c.jsonl", terms=["reed"], mediawiki=f"{site.url}/wiki/Main_Page")
    assert site.log[-1].query["maxlag"] == "5"
    with pytest.raises(InputError, match="is not a MediaWiki"):
        collect(tmp_path / "c.jsonl", terms=["reed"], mediawiki=serve({"/api.php": "<p>Shop"}).url)


def test_runs_add_to_the_corpus_and_spare_other_files(serve, cli, tmp_path):
    site, output = serve({"/": "one<a href=/b></a>", "/b": "two", "/c": "three"}), tmp_path / "new/c.jsonl"
    assert cli("collect", site.url, "--crawl", 5, "-o", output).status == 0
    assert collect(output, urls=[f"{site.url}/b", f"{site.url}/c"]).added == 1
    assert [document.text for document in read_documents([output.parent]).documents] == ["one", "two", "three"]
    output.write_text('{"id": "mine", "text": "Mine."}\n')
    assert "collect did not write" in cli("collect", site.url, "-o", output).err
    assert "Mine." in output.read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"terms": ["reed"]}, "Name where to look"),
        ({"searxng": "http://public.test"}, "no terms"),
        ({"terms": ["reed"], "searxng": "public.test"}, "not a web address"),
        ({"terms": ["reed"], "wikipedia": "other.test/"}, "not the code of a Wikipedia"),
    ],
)
def test_nothing_is_sent_unless_the_request_is_whole(internet, tmp_path, options, cause):
    with pytest.raises(InputError, match=cause):
        collect(tmp_path / "c.jsonl", **options)
