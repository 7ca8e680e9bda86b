"""What a run of the pipeline is set to, with every file already read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from onto_induce.model import TermKey, Thesaurus
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import Encoder
from onto_induce.text.general import GeneralModel
from onto_induce.weights import Weights


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The confidence that each kind of statement needs to be exported."""

    concept: float = 0.35
    label: float = 0.6
    definition: float = 0.5
    broader: float = 0.5
    is_a: float = 0.7
    related: float = 0.5
    translation: float = 0.9
    sense: float = 0.6


@dataclass(frozen=True, slots=True)
class Options:
    thresholds: Thresholds = Thresholds()
    max_concepts: int | None = None
    terms: tuple[str, ...] = ()  # the user's list, which takes the place of extraction
    stop: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    names: bool = False
    general: Mapping[str, GeneralModel] = field(default_factory=dict)  # by language; else wordfreq
    method: str | None = None  # of the taxonomy
    thorough: bool = False
    reference: Thesaurus | None = None
    dictionary: tuple[tuple[str, str], ...] = ()
    forced_splits: frozenset[TermKey] = frozenset()
    forbidden_splits: frozenset[TermKey] = frozenset()
    encoder: Encoder | None = None
    weights: Weights = field(default_factory=Weights)
    progress: Progress = silent
