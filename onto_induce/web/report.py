"""`report.html`: the tree, the search and the evidence in one page that needs no server and no network."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from onto_induce.formats.building import in_bulk
from onto_induce.model import Concept, Evidence, Suggestion, Thesaurus
from onto_induce.web import payload
from onto_induce.web.pages import render, to_json

SUGGESTIONS_SHOWN = 5  # for each concept; the review page has them all
BINS = 10


class Tally(NamedTuple):
    """How many statements of one kind there are, and how many fall in each tenth of confidence."""

    name: str
    total: int
    bins: list[int]


def _tally(name: str, statements: Sequence, ends: int = 1) -> Tally:
    tenths = Counter(min(BINS - 1, int(s.support.confidence * BINS)) for s in statements if s.support)
    return Tally(name, len(statements) // ends, [-(-tenths[tenth] // ends) for tenth in range(BINS)])


def tallies(thesaurus: Thesaurus) -> list[Tally]:
    live: list[Concept] = [concept for concept in thesaurus.concepts.values() if not concept.deprecated]
    counted = [
        _tally("Concepts", live),
        _tally("Broader links", [link for c in live for link in c.broader]),
        _tally("Related links", [link for c in live for link in c.related], ends=2),
        _tally("Other labels", [label for c in live for label in c.labels if label.kind != "pref"]),
        _tally("Definitions", [definition for c in live for definition in c.definitions]),
        _tally("Mappings", [match for c in live for match in c.matches]),
    ]
    return [counted[0], *(tally for tally in counted[1:] if tally.total)]


def _lines(values: Iterable[object]) -> Markup:
    return Markup("\n".join(map(to_json, values)))


@in_bulk()
def render_report(thesaurus: Thesaurus, suggestions: Iterable[Suggestion] = ()) -> str:
    """The page. Details and evidence are a line each, which the browser parses only when they are shown."""
    waiting = payload.by_subject(suggestions)
    cited: dict[Evidence, int] = {}

    def cite(evidence: Evidence) -> int:
        return cited.setdefault(evidence, len(cited))

    details = _lines(
        payload.detail(concept, waiting.get(iri, [])[:SUGGESTIONS_SHOWN], cite)
        for iri, concept in thesaurus.concepts.items()
    )
    return render(
        "report.html",
        thesaurus=thesaurus,
        tallies=tallies(thesaurus),
        waiting=sum(map(len, waiting.values())),
        outline=_lines([payload.outline(thesaurus)]),
        details=details,
        evidence=_lines(map(payload.cite_whole, cited)),
    )
