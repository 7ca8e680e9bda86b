"""A small grammar for patterns over tags, with rules for noun phrases."""

import re
from functools import cache

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.tagging.tags import Tag, Tags, among

LONGEST_TERM = 14  # tokens

_RULES = {
    "WORD": "[NOUN ADJECTIVE PARTICIPLE GERUND]",
    "ARTICLE": "[INDEFINITE DEFINITE]",
    "DETERMINERS": "(?: [INDEFINITE DEFINITE DETERMINER ANAPHOR NUMERAL ADVERB ALSO] OF? )*+",
    "ANY": "[^BREAK]",
    "BRACKETS": "OPEN (?: [^BREAK OPEN CLOSE] | OPEN [^BREAK OPEN CLOSE]*+ CLOSE ){0,60}+ CLOSE++",
    "WORDS": "[NOUN ADJECTIVE PARTICIPLE GERUND NUMBER NUMERAL]{1,7}",
}
_HEAD_LAST = {
    "COMPOUND": "[NOUN ADJECTIVE PARTICIPLE GERUND NUMBER]{0,5} [NOUN GERUND ADJECTIVE] NUMBER?",
    "TERM": "COMPOUND (?: OF DEFINITE? COMPOUND )?",
}
_HEAD_FIRST = {
    "COMPOUND": "WORD [NOUN ADJECTIVE PARTICIPLE NUMBER]{0,4}",
    "TERM": "COMPOUND (?: [OF CONNECTOR] DEFINITE? COMPOUND ){0,2}",
}


def _expand(source: str, rules: dict[str, str]) -> str:
    def replace(match: re.Match[str]) -> str:
        if match["rule"] in rules:
            return f"(?:{_expand(rules[match['rule']], rules)})"
        codes = "".join(f"\\x{Tag[name]:02x}" for name in (match["rule"] or match["tags"]).split())
        return f"[^{codes}]" if match["not"] else f"(?:[{codes}]\\x{Tag.MORE:02x}*+)"

    return re.sub(r"\[(?P<not>\^?)(?P<tags>[A-Z_\s]+)\]|\b(?P<rule>[A-Z_]{2,})\b", replace, source)


@cache
def grammar(source: str, head_first: bool = False) -> re.Pattern[bytes]:
    """Compile a verbose regular expression over `Tagged.string`, in which offsets are positions of the index.

    A tag's name matches a token or a whole cue, `[NOUN VERB]` any of several, and `[^NOUN VERB]` one other token.
    The rules above, such as TERM, may be named too.
    """
    rules = _RULES | (_HEAD_FIRST if head_first else _HEAD_LAST)
    return re.compile(_expand(source, rules).encode(), re.VERBOSE | re.DOTALL)


def ending_at(
    pattern: re.Pattern[bytes], string: bytes, stop: int, reach: int = LONGEST_TERM
) -> re.Match[bytes] | None:
    r"""The longest match that ends at `stop`, of a pattern that ends with `\Z`."""
    return pattern.search(string, max(stop - reach, string.rfind(Tag.BREAK, 0, stop) + 1), stop)


def skip(tags: Tags, at: Ints, step: int | Ints, *skipped: Tag) -> Ints:
    """The first position from each of `at`, in the direction of `step`, with none of the tags, up to 8 steps away."""
    for _ in range(8):
        at = at + step * among(tags[at], *skipped)
    return at
