"""Labels as text, before any language's rules apply. `text.vocabulary` compares them by their lemmas."""

import re
import unicodedata

QUALIFIER = r"\s+\([^()]*\)\s*$"  # "bank (river)", and the tag of SNOMED CT's fully specified names


def unqualified(label: str) -> str:
    return re.sub(QUALIFIER, "", label) if "(" in label else label


def normalised(text: str) -> str:
    """In one Unicode form and with single spaces, since formats differ in what they keep of both."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    """What the ways of typing a name share: no letter case, and spaces for underscores."""
    return normalised(text.replace("_", " ")).casefold()


def may_be_in(tag: str, code: str) -> bool:
    """Whether text with this language tag counts as in the language `code`: for `en`, `en-GB` and no tag do."""
    return tag.partition("-")[0].lower() in ("", code)
