"""The TBX that we write, against the rules of the TBX-Basic dialect."""

import re

import pytest
from hypothesis import given
from lxml import etree

from onto_induce import formats
from onto_induce.model import Concept, Definition, Label, Link, Match, Support, Thesaurus
from tests.formats.samples import ONE_LINE, PUMPS, thesauri, unordered

NAMESPACE = "{urn:iso:std:iso:30042:ed-2}"
FIELDS = "(descrip |descripGrp |note |xref )*"
CONTENT = {
    "tbx": "tbxHeader text ",
    "tbxHeader": "fileDesc ",
    "fileDesc": "(titleStmt )?(sourceDesc )+",
    "titleStmt": "title ",
    "sourceDesc": "(p )+",
    "text": "body ",
    "body": "(conceptEntry )+",
    "conceptEntry": f"{FIELDS}(langSec )+",
    "langSec": f"{FIELDS}(termSec )+",
    "termSec": f"term (termNote )*{FIELDS}",
    "descripGrp": "descrip (note )*",
    **dict.fromkeys(["title", "p", "term", "termNote", "descrip", "note", "xref"], ""),
}
LEVELS = {
    ("descrip", "definition"): ("conceptEntry", "langSec"),
    ("termNote", "administrativeStatus"): ("termSec",),
    ("xref", "externalCrossReference"): ("conceptEntry", "termSec"),
}

URNS = Thesaurus(
    "urn:pumps:scheme",
    {
        "urn:pumps:1": Concept("urn:pumps:1", definitions=(Definition("It has no name.", "en"),), deprecated=True),
        "urn:pumps:2": Concept(
            "urn:pumps:2",
            (Label("kind of: <urn:x>", "en"),),
            broader=(Link("urn:pumps:1", Support(0.7)), Link("urn:other:1", is_a=False)),
            matches=(Match("exactMatch", "urn:other:2"),),
        ),
        "urn:pumps:3": Concept("urn:pumps:3", (Label("c", "en"),), broader=(Link("urn:pumps:2"),), support=Support(1)),
    },
)


def name(element):
    return element.tag.removeprefix(NAMESPACE)


def assert_is_basic(thesaurus):
    root = etree.fromstring(formats.dump(thesaurus, "tbx"))
    assert (root.tag, root.get("type"), root.get("style")) == (NAMESPACE + "tbx", "TBX-Basic", "dca")
    for element in root.iter():
        assert re.fullmatch(CONTENT[name(element)], "".join(f"{name(child)} " for child in element))
        if name(element) in ("descrip", "termNote", "xref"):
            level = next(name(above) for above in element.iterancestors() if name(above) != "descripGrp")
            assert level in LEVELS[name(element), element.get("type")]
    assert all(re.fullmatch("https?://.+", target) for target in root.xpath("//@target"))
    for status in root.iter(NAMESPACE + "termNote"):
        assert re.fullmatch("(preferred|admitted|deprecated|superseded)Term-admn-sts", status.text)


@pytest.mark.parametrize("thesaurus", [PUMPS, URNS])
def test_version_3_is_tbx_basic(thesaurus):
    assert_is_basic(thesaurus)


@given(thesauri(ONE_LINE))
def test_any_thesaurus_makes_tbx_basic(drawn):
    assert_is_basic(drawn)


@pytest.mark.parametrize("to", ["tbx", "tbx2"])
def test_urns_and_nameless_concepts_read_back(tmp_path, to):
    formats.save(URNS, tmp_path / "a.tbx", to)
    assert unordered(formats.load(tmp_path / "a.tbx")) == unordered(URNS)


def test_a_reader_sees_what_a_link_means():
    written = formats.dump(PUMPS, "tbx").decode()
    assert 'target="https://example.org/pumps/pump">kind of: pump</xref>' in written
    assert 'target="https://example.org/pumps/machine">broader concept: machine</xref>' in written
