"""What the search services share. Each yields the documents for a query, best first, and fetches only on demand."""

from collections.abc import Callable
from dataclasses import dataclass

from onto_induce.sources.content import Found

MAX_RESULT_PAGES = 200


@dataclass(frozen=True, slots=True)
class Query:
    term: str
    context: str = ""  # words that the documents must also hold, to pick the term's sense

    def text(self) -> str:
        """The term as a quoted phrase, so that no service takes a part of it for an operator."""
        words = self.term.replace('"', " ").replace("\\", " ").split()
        phrase = " ".join(word.lstrip("!:<") for word in words)  # SearXNG obeys these even inside quotes
        return f'"{phrase}" {self.context}'.strip()


Search = Callable[[Query], Found]


def provenance(url: str, retrieved: str, **others: str) -> tuple[tuple[str, str], ...]:
    """A document's fields."""
    fields = {"url": url, "retrieved": retrieved, **others}
    return tuple(sorted((name, str(value)) for name, value in fields.items() if value))
