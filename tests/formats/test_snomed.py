import pytest

from onto_induce import InputError, formats
from onto_induce.formats import rf2
from tests.formats import releases as r
from tests.formats.samples import edges

ROOT, TUMOUR, SMALL, RETIRED = 138875005, 100001, 999999999999999901, 100003
LATEST = {
    "concepts": [r.concept(ROOT), r.concept(TUMOUR), r.concept(SMALL), r.concept(RETIRED, active=0)],
    "descriptions": [
        r.description(1, ROOT, r.FULL_NAME, "Everything (root)"),
        r.description(2, TUMOUR, r.FULL_NAME, "Glass tumor (disorder)"),
        r.description(3, TUMOUR, r.SYNONYM, "Glass tumor"),
        r.description(4, TUMOUR, r.SYNONYM, "Glass tumour"),
        r.description(5, TUMOUR, r.SYNONYM, '"Sjöberg lump'),
        r.description(6, TUMOUR, r.SYNONYM, "Old name", active=0),
        r.description(7, SMALL, r.SYNONYM, "n/a"),
        r.description(8, RETIRED, r.SYNONYM, "Retired"),
    ],
    "definitions": [r.description(9, TUMOUR, r.DEFINITION, "An invented growth.")],
    "language": [
        *(r.membership(text, r.US, r.PREFERRED) for text in (1, 2, 3, 7, 8, 9)),
        *(r.membership(text, r.GB, r.PREFERRED) for text in (1, 2, 4, 7)),
        r.membership(5, r.US, r.ACCEPTABLE),
        r.membership(4, r.US, r.PREFERRED, active=0),
    ],
    "links": [
        r.link(1, TUMOUR, ROOT),
        r.link(2, SMALL, TUMOUR),
        r.link(3, SMALL, ROOT, active=0),
        r.link(4, TUMOUR, SMALL, kind=363698007),
        r.link(5, SMALL, RETIRED),
    ],
    "stated": [r.link(6, ROOT, SMALL)],
    "values": [r.link(7, ROOT, "#5")],
}
EARLIER = {
    "concepts": [r.concept(RETIRED, date=20020131), r.concept(SMALL, active=0, date=20020131)],
    "descriptions": [r.description(6, TUMOUR, r.SYNONYM, "Old name", date=20020131)],
    "language": [r.membership(4, r.US, r.PREFERRED, date=20020131)],
    "links": [r.link(3, SMALL, ROOT, date=20020131)],
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def release(tmp_path):
    return r.write_release(tmp_path / "release", **LATEST)


def labels(thesaurus):
    return [(label.kind, label.text) for label in thesaurus.concepts[f"http://snomed.info/id/{TUMOUR}"].labels]


def test_a_snapshot_gives_its_active_concepts_terms_and_inferred_parents(release):
    snomed = formats.load(release)
    assert edges(snomed) == {("Glass tumor", "Everything"), ("n/a", "Glass tumor")}
    assert [concept.notations[0] for concept in snomed.concepts.values()] == [str(TUMOUR), str(ROOT), str(SMALL)]
    assert labels(snomed) == [
        ("pref", "Glass tumor"),
        ("alt", '"Sjöberg lump'),
        ("hidden", "Glass tumor (disorder)"),
        ("hidden", "Glass tumour"),
    ]
    assert snomed.concepts[f"http://snomed.info/id/{TUMOUR}"].definitions[0].text == "An invented growth."
    assert (snomed.languages, snomed.version) == (("en",), "20250101")


def test_a_zip_and_a_full_release_give_the_same(release, tmp_path):
    history = {content: rows + EARLIER.get(content, []) for content, rows in LATEST.items()}
    full = r.write_release(tmp_path / "full", "Full", **history)
    assert formats.load(r.zipped(release)) == formats.load(full) == formats.load(release)


def test_the_dialect_chooses_the_preferred_term(release):
    assert labels(formats.load(release))[0] == ("pref", "Glass tumor")
    assert labels(formats.load(release, dialect="en-GB"))[0] == ("pref", "Glass tumour")
    with pytest.raises(InputError, match=f"It has {r.GB}, {r.US}"):
        formats.load(release, dialect="123456789")


def test_without_a_language_file_the_full_name_is_preferred(tmp_path):
    release = r.write_release(tmp_path / "bare", **{k: rows for k, rows in LATEST.items() if k != "language"})
    assert labels(formats.load(release))[:2] == [("pref", "Glass tumor"), ("alt", "Glass tumour")]


def test_the_cache_serves_until_the_release_changes(release, cache, monkeypatch):
    first = formats.load(release)
    with monkeypatch.context() as patch:
        patch.delattr(rf2, "active_rows")
        assert formats.load(release) == first
    r.write_release(release, concepts=[r.concept(ROOT)])
    assert len(formats.load(release).concepts) == 1
    [file] = cache.rglob("*.parquet")
    file.write_bytes(file.read_bytes()[:50])
    assert len(formats.load(release).concepts) == 1


def test_a_cache_that_cannot_be_written_is_no_obstacle(release, cache):
    cache.write_text("a file in the folder's place")
    assert len(formats.load(release).concepts) == 3


@pytest.mark.parametrize(
    ("view", "rows", "message"),
    [
        ("Delta", LATEST, "is a Delta release"),
        ("Snapshot", {"concepts": LATEST["concepts"]}, "has no sct2_Description_ file"),
        ("Snapshot", LATEST | {"concepts": [r.concept("1.38875E+08")]}, "sct2_Concept_.* is not an RF2 file"),
        ("Snapshot", LATEST | {"concepts": []}, "holds no concepts"),
    ],
)
def test_an_unusable_release_is_explained(tmp_path, view, rows, message):
    with pytest.raises(InputError, match=message):
        formats.load(r.write_release(tmp_path / "bad", view, **rows))


def test_a_cut_off_zip_is_explained(release):
    path = r.zipped(release)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InputError, match="damaged or locked zip"):
        formats.load(path)


@pytest.mark.parametrize(("dialect", "name"), [("en-US", "Glass tumor"), ("en-GB", "Glass tumour")])
def test_every_command_that_shows_its_terms_takes_a_dialect(cli, release, tmp_path, dialect, name):
    (draft := tmp_path / "draft.csv").write_text("child,parent\nglass tumor,growth\n")
    formats.save(formats.load(release, dialect=dialect), saved := tmp_path / "saved.ttl")
    assert name in cli("align", draft, "--reference", release, "--top", 1, "--dialect", dialect).out
    assert cli("diff", saved, release, "--check", "--dialect", dialect).status == 0
    assert cli("publish", release, "-o", tmp_path / "site", "--dialect", dialect).status == 0
    assert f">{name}</h1>" in (tmp_path / "site" / str(TUMOUR) / "index.html").read_text("utf-8")
    assert "not a dialect" in cli("evaluate", draft, "--gold", release, "--dialect", "x").err
