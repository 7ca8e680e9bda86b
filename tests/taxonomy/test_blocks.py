"""A large corpus is read in blocks, which bound the memory and do not change the evidence."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce.analysis.taxonomy import collocates, contexts, usage
from onto_induce.analysis.taxonomy.evidence import Findings, describe
from onto_induce.analysis.taxonomy.links import _possible
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.analysis.taxonomy.space import Space
from onto_induce.text import index, mentions

TERMS = ["metal", "copper", "zinc", "wire", "copper wire", "alloy", "zinc alloy", "zinc (colour)"]
FRAMES = ["We buy {}s such as {} and {}.", "The {} is a {} with {}.", "\n\n{}\n\nWe use this {} for a {}."]


def evidence(domain):
    pairs = Pairs(*np.nonzero(~np.eye(len(TERMS), dtype=bool)), len(TERMS))
    possible = _possible(domain)(pairs)
    found = describe(Findings(domain, Space.plain(64)).sources, pairs)
    uses = np.concatenate(collocates._uses_as_a_word(domain))
    return found | {"possible": possible.child * len(TERMS) + possible.parent, "uses": uses}


@settings(max_examples=8)
@given(seed=st.integers(0, 999), size=st.integers(15, 80))
def test_the_size_of_a_block_changes_no_feature(domain_of, seed, size):
    draw = random.Random(seed)
    texts = [" ".join(draw.choice(FRAMES).format(*draw.sample(TERMS[:-1], 3)) for _ in range(4)) for _ in range(6)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(contexts, "_SAMPLES", {"sentence": 3, "passage": 2})
        patch.setattr(usage, "_MENTIONS", 4)
        patch.setattr(collocates, "_MOST_USES", 3)
        whole = evidence(domain_of(TERMS, *texts))
        patch.setattr(index, "BLOCK", size)
        patch.setattr(mentions, "_CHUNK", size // 3)
        parted = evidence(domain_of(TERMS, *texts))
    assert [name for name in whole if not np.allclose(whole[name], parted[name], atol=1e-4)] == []
