"""What the SKOS and OWL exports share: confidence and evidence on statements, and the record of what made the file."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache

from onto_induce.formats.namespaces import DCTERMS, OI, OWL, SKOS, TYPE, XSD
from onto_induce.formats.nodes import TRUE, Node, Properties, Text
from onto_induce.model import Concept, Evidence, Support, Thesaurus

Claim = tuple[str, str | Text, Support | None]  # a property, its value, and why to believe it

AXIOM, SOURCE, PROPERTY, TARGET = (
    OWL + name for name in ("Axiom", "annotatedSource", "annotatedProperty", "annotatedTarget")
)
CONFIDENCE, STATUS, EVIDENCE, QUOTE, DOCUMENT, OFFSET, METHOD = (
    OI + name for name in ("confidence", "status", "evidence", "quote", "document", "offset", "method")
)
LOOSE_BROADER = OI + "looseBroader"
MIDNIGHT = "T00:00:00Z"
_INTEGER, _DECIMAL = XSD + "integer", XSD + "decimal"


def namespace(thesaurus: Thesaurus) -> str:
    """Where the scheme's own IRIs live: `https://example.org/pumps/` for `https://example.org/pumps/scheme`."""
    iri = re.sub(r"(?<=[/#:])scheme$", "", thesaurus.iri)
    if iri.endswith(("/", "#", ":")):
        return iri
    return iri + ("-" if "#" in iri else "#" if min(thesaurus.concepts, default="").startswith(iri + "#") else "/")


def decimal(number: float) -> str:
    """The shortest digits that read back as `number`, never with an exponent."""
    digits = repr(float(number))
    return f"{Decimal(digits):f}" if "e" in digits else digits


@lru_cache(maxsize=1 << 14)
def _plain(predicate: str, text: str) -> tuple[str, Text]:
    """For values that recur: a look-up is quicker than making them."""
    return predicate, Text(text)


def _evidence(evidence: Evidence) -> Properties:
    properties: Properties = []
    if evidence.quote:
        properties.append((QUOTE, Text(evidence.quote, evidence.lang)))
    if evidence.document:
        properties.append(_plain(DOCUMENT, evidence.document))
    if evidence.offset is not None:
        properties.append((OFFSET, Text(str(evidence.offset), "", _INTEGER)))
    properties.append(_plain(METHOD, evidence.method))
    return properties


@lru_cache(maxsize=1 << 12)
def _standing(confidence: float, status: str) -> Properties:
    return [(CONFIDENCE, Text(decimal(confidence), "", _DECIMAL)), (STATUS, Text(status))]


def support_properties(support: Support | None) -> Properties:
    if support is None:
        return []
    return _standing(support.confidence, support.status) + [(EVIDENCE, _evidence(each)) for each in support.evidence]


def described(subject: str, types: Iterable[str], claims: Iterable[Claim], support: Support | None) -> Iterator[Node]:
    """The subject's node, then one owl:Axiom for each of its statements that has support."""
    reasons: dict[tuple[str, str | Text], Support | None] = {}
    for predicate, value, reason in claims:
        reasons[predicate, value] = reasons.get((predicate, value)) or reason
    yield subject, [*((TYPE, kind) for kind in types), *reasons, *support_properties(support)]
    for (predicate, value), reason in reasons.items():
        if reason:
            axiom: Properties = [(TYPE, AXIOM), (SOURCE, subject), (PROPERTY, predicate), (TARGET, value)]
            yield "", axiom + support_properties(reason)


def common_claims(concept: Concept) -> Iterator[Claim]:
    """The statements that read the same on a concept and on a class."""
    yield from ((SKOS + "notation", Text(notation), None) for notation in concept.notations)
    yield from ((SKOS + "definition", Text(d.text, d.lang), d.support) for d in concept.definitions)
    yield from ((SKOS + match.kind, match.target, match.support) for match in concept.matches)
    if concept.deprecated:
        yield OWL + "deprecated", TRUE, None
    if concept.frequency is not None:
        yield OI + "frequency", Text(str(concept.frequency), "", _INTEGER), None


def in_main_language(text: str, thesaurus: Thesaurus) -> Text:
    return Text(text, thesaurus.main_language)


def heading(thesaurus: Thesaurus) -> Properties:
    """The title and the date."""
    title, created = thesaurus.title, thesaurus.created
    is_day = re.fullmatch(r"\d{4}-\d\d-\d\d", created)  # HermiT stops at xsd:date
    date = Text(created + MIDNIGHT, "", XSD + "dateTime") if is_day else Text(created)
    found = [(DCTERMS + "title", in_main_language(title, thesaurus)), (DCTERMS + "created", date)]
    return [(predicate, text) for predicate, text in found if text.value]


def metadata(thesaurus: Thesaurus) -> Properties:
    """All that is said of the thesaurus as a whole."""
    found = [
        (DCTERMS + "description", in_main_language(thesaurus.description, thesaurus)),
        *((DCTERMS + "language", Text(lang)) for lang in thesaurus.languages),
        (OWL + "versionInfo", Text(thesaurus.version)),
        (OI + "generator", Text(thesaurus.generator)),
        *((OI + "setting", Text(f"{name}={value}")) for name, value in thesaurus.settings),
    ]
    licence: Properties = [(DCTERMS + "license", thesaurus.license)] if thesaurus.license else []
    return [*heading(thesaurus), *licence, *((predicate, text) for predicate, text in found if text.value)]
