"""The page of a concept or of any other resource. There may be a hundred thousand, so what they share is made once."""

from typing import Any

from markupsafe import Markup, escape

from onto_induce.model import Concept
from onto_induce.web.pages import environment, render
from onto_induce.web.site.alphabet import first_page
from onto_induce.web.site.views import Item, Views

_GAP = Markup("<gap>")  # no escaped text holds it


class Pages:
    def __init__(self, views: Views) -> None:
        self.views, self.lang, thesaurus = views, views.languages[0], views.release.thesaurus
        licence = views.link(thesaurus.license) if thesaurus.license else Item("")
        self._frame = {"thesaurus": thesaurus, "lang": self.lang, "licence": licence, "alphabet": first_page(self.lang)}
        self._parts: Any = environment().get_template("site/parts.html").module
        self._surroundings: dict[int, list[bytes]] = {}
        self._rows: dict[tuple[Item, int], Markup] = {}

    def page(self, template: str, depth: int, heading: str, **values: object) -> bytes:
        """A page that lies `depth` folders down."""
        root = "../" * depth or "./"
        return render(f"site/{template}.html", root=root, heading=heading, **self._frame, **values).encode()

    def _row(self, item: Item, depth: int) -> Markup:
        if item.support or not (row := self._rows.get((item, depth))):
            row = self._parts.item(item, "../" * depth, self.lang)
            if item.inside and not item.support:
                self._rows[item, depth] = row
        return row

    def resource(self, iri: str, depth: int) -> bytes:
        views, concept = self.views, self.views.concepts.get(iri)
        sections = [*(views.sections(concept) if concept else ()), *views.facts(iri)]
        article = render(
            "site/resource.html",
            parts=self._parts,
            name=views.link(iri),
            concept=concept or Concept(iri),
            kind="Concept" if concept else views.kind(iri),
            trail=[self._row(item, depth) for item in views.trail(concept)] if concept else [],
            successors=[self._row(views.link(other), depth) for other in concept.replaced_by] if concept else [],
            sections=[(title, [self._row(item, depth) for item in items]) for title, items in sections if items],
        )
        if depth not in self._surroundings:
            self._surroundings[depth] = self.page("around", depth, _GAP, article=_GAP).split(_GAP.encode())
        start, middle, end = self._surroundings[depth]
        return b"".join((start, escape(views.link(iri).text).encode(), middle, article.encode(), end))
