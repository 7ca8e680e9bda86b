"""The methods that can build a hierarchy alone. Each gives its links, with a score that orders them."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.matrices import with_values
from onto_induce.analysis.taxonomy.evidence import Findings, Text
from onto_induce.analysis.taxonomy.pairs import off_diagonal, present, strongest
from onto_induce.errors import InputError
from onto_induce.wording import one_of

COMBINED = "combined"


def _text(findings: Findings) -> Text:
    if findings.text is None:
        raise InputError("This method needs documents that use the terms. Give some, or use --method heads.")
    return findings.text


def _heads(findings: Findings) -> csr_array:
    heads, length = findings.labels.relations["head"], np.array([len(words) for words in findings.domain.words])
    return strongest(with_values(heads, length[heads.indices]), 1)


def _patterns(findings: Findings) -> csr_array:
    said = _text(findings).patterns.said
    lead = (said - said.T).tocsr()
    return strongest(with_values(lead, lead.data * (lead.data >= 0.5)), 1)


def _nazar(findings: Findings) -> csr_array:
    return _text(findings).nazar.links


def _gillam(findings: Findings) -> csr_array:
    return 10 * present(_text(findings).collocates.trees) + _patterns(findings)


def _aguilar(findings: Findings) -> csr_array:
    text = _text(findings)
    genus = with_values(text.genus.genus, text.genus.genus.data * (text.genus.genus.data >= 0.4))
    return strongest(genus, 1) + text.collocates.of_genera


def _embeddings(findings: Findings) -> csr_array:
    if findings.embeddings is None:
        raise InputError("--method embeddings needs an encoder. Leave out --encoder none, or give --encoder FOLDER.")
    return strongest(findings.embeddings.chance, 1)


_METHODS = {
    "heads": _heads,
    "patterns": _patterns,
    "nazar": _nazar,
    "gillam": _gillam,
    "aguilar": _aguilar,
    "embeddings": _embeddings,
}


def method_named(name: str | None) -> Callable[[Findings], csr_array] | None:
    """None stands for the combination of all."""
    chosen = one_of((name or COMBINED).strip().lower(), [COMBINED, *_METHODS], "taxonomy method")
    if chosen == COMBINED:
        return None
    return lambda findings: off_diagonal(_METHODS[chosen](findings))
