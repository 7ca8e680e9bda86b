"""Confidence and evidence as JSON, for the formats that have only a text field to put them in."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from onto_induce.model import Evidence, Support


def _records(evidence: Iterable[Evidence]) -> list[dict[str, Any]]:
    return [{key: value for key, value in asdict(piece).items() if value not in ("", None)} for piece in evidence]


def dump_evidence(support: Support) -> str:
    return json.dumps(_records(support.evidence), ensure_ascii=False)


def dump_support(support: Support) -> str:
    record = {"confidence": support.confidence, "status": support.status, "evidence": _records(support.evidence)}
    return json.dumps(record, ensure_ascii=False)


def make_support(confidence: Any, status: Any, evidence: Any) -> Support:
    """Raises ValueError or TypeError if the values have another form."""
    if not 0 <= float(confidence) <= 1:
        raise ValueError(confidence)
    return Support(float(confidence), tuple(map(_evidence, evidence)), "curated" if status == "curated" else "induced")


def _evidence(record: Any) -> Evidence:
    get = dict(record).get
    method, quote, document, lang = (str(get(key, "")) for key in ("method", "quote", "document", "lang"))
    return Evidence(method, quote, document, offset if isinstance(offset := get("offset"), int) else None, lang)


def load_support(text: str) -> Support | None:
    """None for any other text."""
    try:
        return make_support(**json.loads(text)) if text.startswith('{"confidence"') else None
    except (ValueError, TypeError, OverflowError, RecursionError):
        return None
