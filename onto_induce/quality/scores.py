"""The result of an evaluation."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import groupby
from statistics import fmean
from typing import Any, NamedTuple

from onto_induce.quality.comparison import RIGHT, WRONG, Verdict

GROUPS = {
    "Concepts": {
        "coverage": "Gold concepts that the draft has",
        "known": "Draft concepts that the gold has",
        "placed": "Draft concepts with a parent",
    },
    "Links, against the whole gold": {
        "links_right": "Links to a true ancestor",
        "best_parent_right": "Surest parents that are true ancestors",
        "edge_precision": "Edge precision",
        "edge_recall": "Edge recall",
        "edge_f1": "Edge F1",
        "ancestor_precision": "Ancestor precision",
        "ancestor_recall": "Ancestor recall",
        "ancestor_f1": "Ancestor F1",
        "wu_palmer": "Wu-Palmer similarity to the true parent",
    },
    "Links, among the concepts that both have": {
        "shared_edge_precision": "Edge precision",
        "shared_edge_recall": "Edge recall",
        "shared_edge_f1": "Edge F1",
        "shared_ancestor_precision": "Ancestor precision",
        "shared_ancestor_recall": "Ancestor recall",
        "shared_ancestor_f1": "Ancestor F1",
        "taxonomic_overlap": "Taxonomic overlap",
    },
    "Nazar's matches": {
        "complete_match": "Complete: terms with a true hypernym above them",
        "complete_match_rank": "Its mean rank",
        "partial_match": "Partial: terms with the head of one above them",
        "partial_match_rank": "Its mean rank",
    },
    "Labels and definitions": {
        "synonym_coverage": "Gold synonyms found",
        "synonyms_right": "Synonym pairs that the gold confirms",
        "definition_coverage": "Concepts defined, of those the gold defines",
        "definition_overlap": "Words shared with the gold's definition",
        "translation_coverage": "Gold translations found",
        "translations_right": "Translation pairs that the gold confirms",
    },
}
MEASURES = {name: title for group in GROUPS.values() for name, title in group.items()}
VERDICTS: dict[Verdict, str] = {
    "direct": "the gold has this link",
    "ancestor": "the parent is a true ancestor",
    "reversed": "the gold has it the other way round",
    "synonyms": "the gold has both as one concept",
    "siblings": "the gold has them side by side",
    "unrelated": "the gold has both, in different places",
    "trivial": "the parent is above nearly everything",
    "unknown": "the gold lacks one of the two",
}
_BINS = 10


@dataclass(frozen=True, slots=True)
class Measure:
    """A percentage, or a mean rank. `value` is None when there was nothing to count."""

    value: float | None
    count: int  # what it is a share or a mean of
    interval: tuple[float, float] | None = None  # 95%, by bootstrap over concepts
    baseline: float | None = None  # the same measure for head words alone
    gain: tuple[float, float] | None = None  # the 95% interval of value minus baseline


@dataclass(frozen=True, slots=True)
class JudgedLink:
    child: str
    parent: str
    verdict: Verdict
    confidence: float | None
    gold_parents: tuple[str, ...]
    methods: tuple[str, ...]
    quote: str
    child_iri: str
    parent_iri: str

    @property
    def outcome(self) -> str:
        return outcome(self.verdict)


class Bin(NamedTuple):
    confidence: float
    precision: float  # from 0 to 1, as confidence is
    links: int


@dataclass(frozen=True, slots=True)
class Evaluation:
    """`measures` is keyed by the names in `MEASURES`. Links come surest first."""

    draft: str
    gold: str
    draft_concepts: int
    gold_concepts: int
    shared_concepts: int
    languages: tuple[str, ...]
    catch_alls: tuple[str, ...]
    measures: Mapping[str, Measure]
    links: tuple[JudgedLink, ...]
    missed_links: tuple[tuple[str, str], ...]  # the gold's, between concepts that the draft has, and not implied by it
    wrong_labels: tuple[tuple[str, str], ...]  # labels of one draft concept that name different gold concepts

    def verdicts(self) -> dict[Verdict, int]:
        counts = Counter(link.verdict for link in self.links)
        return {verdict: counts[verdict] for verdict in VERDICTS}

    def outcomes(self) -> dict[str, int]:
        counts = Counter(link.outcome for link in self.links)
        return {name: counts[name] for name in ("right", "wrong", "says nothing", "cannot tell")}

    def by_method(self) -> dict[str, tuple[int, int]]:
        """For each method among the evidence, its right links and its judged links."""
        judged = [link for link in self.links if link.verdict in RIGHT + WRONG]
        right = Counter(method for link in judged for method in link.methods if link.verdict in RIGHT)
        total = Counter(method for link in judged for method in link.methods)
        return {method: (right[method], size) for method, size in total.most_common()}

    def calibration(self) -> list[Bin]:
        """The judged links in ten bins of equal size, surest first. Bins of one and the same confidence are joined."""
        points = self._points(with_trivial=True)
        groups = (points[len(points) * n // _BINS : len(points) * (n + 1) // _BINS] for n in range(_BINS))
        runs = groupby(filter(None, groups), key=lambda group: (group[0][0], group[-1][0]))
        joined = ([point for group in run for point in group] for _, run in runs)
        return [Bin(fmean(c for c, _ in group), fmean(r for _, r in group), len(group)) for group in joined]

    def calibration_error(self) -> float | None:
        """The mean gap between confidence and precision, in percentage points."""
        bins = self.calibration()
        return 100 * fmean([abs(c - p) for c, p, _ in bins], [size for _, _, size in bins]) if bins else None

    def precision_curve(self) -> list[Bin]:
        """For each confidence, the precision and number of the judged links that are at least that sure."""
        curve, right = {}, 0
        for size, (confidence, is_right) in enumerate(self._points(with_trivial=False), 1):
            right += is_right
            curve[confidence] = Bin(confidence, right / size, size)
        return list(curve.values())

    def to_json(self) -> dict[str, Any]:
        error = self.calibration_error()
        bins = [{name: round(value, 4) for name, value in each._asdict().items()} for each in self.calibration()]
        summary: dict[str, Any] = {"outcomes": self.outcomes(), "verdicts": self.verdicts(), "calibration": bins}
        summary["methods"] = {
            name: {"right": right, "judged": size} for name, (right, size) in self.by_method().items()
        }
        return {"format": 1, **summary, "calibration_error": error and round(error, 2), **asdict(self)}

    def _points(self, with_trivial: bool) -> list[tuple[float, bool]]:
        counted = RIGHT + WRONG + (("trivial",) if with_trivial else ())
        judged = (link for link in self.links if link.verdict in counted)
        return [(link.confidence, link.verdict not in WRONG) for link in judged if link.confidence is not None]


def outcome(verdict: Verdict) -> str:
    if verdict in RIGHT + WRONG:
        return "right" if verdict in RIGHT else "wrong"
    return "says nothing" if verdict == "trivial" else "cannot tell"


def is_rank(measure: str) -> bool:
    return measure.endswith("_rank")
