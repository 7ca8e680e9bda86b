"""Conditions on the fields of documents, such as `party=Whig` or `date>=1900`."""

import operator
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

import numpy as np

from onto_induce.analysis.contexts import Contexts
from onto_induce.errors import InputError
from onto_induce.model import Document

_CONDITION = re.compile(r"\s*([^<>=!]+?)\s*(<=|>=|!=|==?|<|>)\s*(.*?)\s*", re.DOTALL)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def _fields(document: Document) -> dict[str, str | None]:
    own = {"id": document.id, "document": document.id, "title": document.title, "lang": document.lang}
    return {"year": document.date and document.date[:4]} | dict(document.fields) | own | {"date": document.date}


def _holds(name: str, value: str, sign: str, wanted: str) -> bool:
    if name == "date" and "*" not in wanted:
        value = value[: len(wanted)]  # 1994 stands for every day in it
    if sign not in _ORDERS:
        return (value == wanted or fnmatchcase(value, wanted)) != (sign == "!=")
    if _NUMBER.fullmatch(value) and _NUMBER.fullmatch(wanted):
        return _ORDERS[sign](float(value), float(wanted))
    return bool(value) and _ORDERS[sign](value, wanted)


def where(contexts: Contexts, conditions: Sequence[str]) -> Contexts:
    """The contexts whose documents meet every condition. Case is ignored, and `*` stands for any text."""
    for condition in conditions:
        if not (parts := _CONDITION.fullmatch(condition.casefold())):
            raise InputError(f"{condition!r} is no condition. Write FIELD=VALUE, or use !=, <, <=, > or >=.")
        name, sign, wanted = parts.groups()
        documents = contexts.index.documents
        if not any(_fields(document).get(name) for document in documents):
            known = sorted({field for document in documents for field, value in _fields(document).items() if value})
            raise InputError(f"No document has the field {name!r}. They have: {', '.join(known)}.")
        own, which = np.unique(contexts.documents, return_inverse=True)
        values = ((_fields(documents[number]).get(name) or "").casefold() for number in own.tolist())
        contexts = contexts.select(np.array([_holds(name, value, sign, wanted) for value in values], bool)[which])
    return contexts
