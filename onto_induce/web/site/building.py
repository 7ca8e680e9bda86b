"""Every file of a site, made one at a time so that memory does not grow with the pages."""

from collections.abc import Callable, Iterator
from functools import partial

from onto_induce import hierarchy
from onto_induce.formats.namespaces import DC, DCTERMS, OWL, SKOS, TYPE
from onto_induce.web import payload
from onto_induce.web.pages import STATIC, render, to_json
from onto_induce.web.report import tallies
from onto_induce.web.site import changes, downloads
from onto_induce.web.site.alphabet import alphabets, first_page
from onto_induce.web.site.release import Release
from onto_induce.web.site.rules import server_rules
from onto_induce.web.site.views import Item, Views, words

Makers = Iterator[tuple[str, Callable[[], bytes]]]
_SCRIPTS = ("outline.js", "browser.js", "picture.js", "site.js")
_ON_THE_HOME_PAGE = {SKOS + "hasTopConcept", DCTERMS + "license", OWL + "versionInfo"}
_TOPS_SHOWN = 500  # to a reader without JavaScript, who has the A-Z index for the rest


class Site:
    """`address` is where the site will be served, and `history` lists its releases, the latest first."""

    def __init__(self, release: Release, address: str, history: list[changes.Entry]) -> None:
        self.release, self.address, self.history = release, address, history
        self.thesaurus, self.views = release.thesaurus, Views(release)
        self.lang = self.views.languages[0]
        self.licence = self.views.link(self.thesaurus.license) if self.thesaurus.license else Item("")
        self.indexes = {lang: first_page(lang) for lang in self.views.languages}
        self._whole = list(self._whole_files())

    def files(self) -> Makers:
        """Each file's path, and a function that gives its content. The changes come before what they compare."""
        yield changes.FILE, partial(changes.dump, self.history)
        yield from self._whole
        yield from self._indexes(self.thesaurus.iri, "")
        for iri, folder in self.release.layout.folders.items():
            yield from self._indexes(iri, folder)

    def _page(self, template: str, path: str, heading: str, **values: object) -> bytes:
        root = "../" * path.count("/") or "./"
        frame = {
            "thesaurus": self.thesaurus,
            "lang": self.lang,
            "licence": self.licence,
            "alphabet": self.indexes[self.lang],
        }
        return render(f"site/{template}.html", root=root, heading=heading, **frame, **values).encode()

    def _whole_files(self) -> Makers:
        offered = list(downloads.downloads(self.release))
        offered.append(downloads.void(self.release, offered, self.address))
        ready = {
            **{download.path: download.data for download in offered},
            **server_rules(self.release, self.address),
            ".nojekyll": b"",  # GitHub Pages would leave out folders that begin with an underscore
            "assets/outline.js": self._outline(),
            "assets/site.js": b"\n".join((STATIC / name).read_bytes() for name in _SCRIPTS),
            **{f"assets/{name}": (STATIC / name).read_bytes() for name in ("style.css", "icon.svg")},
        }
        yield from ((path, partial(bytes, data)) for path, data in ready.items())
        yield "downloads.html", partial(self._page, "downloads", "", "Downloads", downloads=offered)
        links = self.release.layout.links
        yield "changes.html", partial(self._page, "changes", "", "Changes", history=self.history, links=links)
        for language, letters in alphabets(self.thesaurus, self.views.languages).items():
            values = {"language": language, "letters": letters, "links": links, "indexes": self.indexes}
            for letter in letters:
                yield letter.path, partial(self._page, "letter", letter.path, letter.initial, letter=letter, **values)

    def _outline(self) -> bytes:
        paths = [self.release.layout.links[iri] for iri in self.thesaurus.concepts]
        outline = payload.outline(self.thesaurus) | {"base": "", "ids": paths, "indexes": self.indexes}
        return f"const OUTLINE = JSON.parse({to_json(to_json(outline))});\n".encode()

    def _indexes(self, iri: str, folder: str) -> Makers:
        is_scheme = iri == self.thesaurus.iri and iri not in self.thesaurus.concepts
        yield (
            folder + "index.html",
            partial(self._home, folder) if is_scheme or not folder else partial(self._resource, iri, folder),
        )
        yield folder + "index.ttl", partial(self._rdf, iri, folder, "turtle")
        yield folder + "index.jsonld", partial(self._rdf, iri, folder, "jsonld")

    def _rdf(self, iri: str, folder: str, syntax: str) -> bytes:
        """A client never sends what follows a #, so the top of such a site must describe everything."""
        release = self.release
        is_everything = not folder and ("#" in release.layout.base or iri not in release.graph.nodes)
        return release.write(release.nodes if is_everything else release.description(iri), syntax)

    def _home(self, folder: str) -> bytes:
        thesaurus, views = self.thesaurus, self.views
        shown = {*_ON_THE_HOME_PAGE, *(n + "description" for n in (DCTERMS, DC) if len(views.languages) == 1)}
        tops = views.links(hierarchy.roots(thesaurus))[:_TOPS_SHOWN]
        return self._page(
            "home", folder, "", tallies=tallies(thesaurus), tops=tops, about=views.facts(thesaurus.iri, shown)
        )

    def _resource(self, iri: str, folder: str) -> bytes:
        views, concept = self.views, self.thesaurus.concepts.get(iri)
        types = [words(kind) for kind in self.release.graph.iris(iri, TYPE) if kind != OWL + "NamedIndividual"]
        return self._page(
            "resource",
            folder,
            views.link(iri).text,
            iri=iri,
            name=views.link(iri),
            concept=concept,
            kind="Concept" if concept else ", ".join(types),
            trail=views.trail(concept) if concept else [],
            successors=views.links(concept.replaced_by) if concept else [],
            sections=[*(views.sections(concept) if concept else ()), *views.facts(iri)],
        )
