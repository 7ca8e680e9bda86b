"""What the other pairs say of a pair: back-translation, and the agreement of the two taxonomies."""

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Ints
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.translation.matrices import Pairs, at, highest_other, shares, strongest
from onto_induce.analysis.translation.side import Side
from onto_induce.weights.models import Floats


def taxonomy(side: Side, head: Ints) -> csr_array:
    """Rows by their parents: those that the side was given, and each phrase's `head` phrase if it has one."""
    child, given = np.flatnonzero(head >= 0), side.same[np.array(side.links, np.int64).reshape(-1, 2)]
    return strongest(np.append(child, given[:, 0]), np.append(head[child], given[:, 1]), 1, (len(side), len(side)))


def features(pairs: Pairs, logits: Floats, above: tuple[csr_array, csr_array]) -> Columns:
    """`logits` judge each pair alone. `above` holds each side's rows by their parents."""
    forward, backward = shares(logits, pairs.source), shares(logits, pairs.target)
    likely = forward > 0.05
    found = sparse(*pairs.select(likely), forward[likely], (above[0].shape[0], above[1].shape[0]))
    parents = (csr_array(above[0] @ found)[pairs.source] * above[1][pairs.target]).sum(axis=1)
    children = at(csr_array(above[0].T @ found @ above[1]), *pairs)
    placed = (np.diff(above[0].indptr) > 0)[pairs.source] & (np.diff(above[1].indptr) > 0)[pairs.target]
    translated = above[0].T @ found.sum(axis=1)
    return {
        "alone": logits,
        "forward": np.log(forward + 1e-4),
        "backward": np.log(backward + 1e-4),
        "mutual": np.sqrt(forward * backward),
        "rival_source": highest_other(forward, pairs.target),
        "rival_target": highest_other(forward, pairs.source),
        "parents_agree": np.minimum(parents, 1),
        "parents_differ": placed * np.maximum(np.minimum((above[0] @ found.sum(axis=1))[pairs.source], 1) - parents, 0),
        "children_agree": np.log1p(children),
        "children_share": children / (translated[pairs.source] + 1),
    }
