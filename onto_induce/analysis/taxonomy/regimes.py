"""How the search for links differs between a curator's list of terms and the terms that were extracted."""

from typing import NamedTuple

from onto_induce.analysis.taxonomy.decoding import FURTHER_PARENT


class Regime(NamedTuple):
    proposals: int | None  # the most of each kind for a term. With no limit, long shots are scored too
    ruled_out: float  # a pair that the first scorer puts under this is not scored again
    further_parent: float


LISTED = Regime(None, 0.03, FURTHER_PARENT)
# Only sure links are kept, which are among the first proposals. And many terms overlap: "eye disease", "eye problem".
EXTRACTED = Regime(5, 0.08, 0.5)
