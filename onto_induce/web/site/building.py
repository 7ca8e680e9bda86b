"""Every file of a site. Those of the resources are made one at a time, so that they never fill the memory."""

import logging
from collections.abc import Iterator

from onto_induce import hierarchy
from onto_induce.files import PathLike
from onto_induce.formats.namespaces import DC, DCTERMS, OWL, SKOS
from onto_induce.progress import Progress
from onto_induce.web import payload
from onto_induce.web.pages import SHARED_SCRIPTS, STATIC, to_json
from onto_induce.web.report import tallies
from onto_induce.web.site import changes, downloads
from onto_induce.web.site.alphabet import alphabets, first_page
from onto_induce.web.site.folder import SiteFolder
from onto_induce.web.site.layout import INDEXES
from onto_induce.web.site.release import Release
from onto_induce.web.site.resources import Pages
from onto_induce.web.site.rules import server_rules
from onto_induce.web.site.views import Views

Files = Iterator[tuple[str, bytes]]
_TOPS_SHOWN = 500  # to a reader without JavaScript, who has the A-Z index for the rest

logger = logging.getLogger(__name__)


def write_site(
    release: Release, folder: SiteFolder, address: str, previous: PathLike | None, progress: Progress
) -> tuple[int, int]:
    """Write the site that will be served at `address`. Returns the number of its files, and of its changes."""
    history, changed = changes.history_of(release.thesaurus, folder, previous)
    pages = Pages(Views(release))
    shared = dict(_shared_files(release, pages, address, history))
    places = [(release.thesaurus.iri, ""), *release.layout.folders.items()]
    present = folder.check([*shared, *(place + name for _, place in places for name in INDEXES)])

    def contents() -> Files:
        yield from shared.items()
        for done, (iri, place) in enumerate(places, 1):
            yield from zip((place + name for name in INDEXES), _indexes(release, pages, iri, place), strict=True)
            if done % 200 == 0 or done == len(places):
                progress("Writing the site", done, len(places))

    files = folder.write(present, contents())
    if misplaced := release.layout.misplaced:
        message = "%d IRIs, such as %s, cannot be addresses under %s. Their pages are in elsewhere/."
        logger.warning(message, len(misplaced), misplaced[0], release.layout.base)
    return files, changed


def _shared_files(release: Release, pages: Pages, address: str, history: list[changes.Entry]) -> Files:
    """The changes come first: if a run is killed, the next finds them beside the release that they lead to."""
    offered = list(downloads.downloads(release))
    offered.append(downloads.void(release, offered, address))
    yield changes.FILE, changes.dump(history)
    yield from ((download.path, download.data) for download in offered)
    yield from server_rules(release, address).items()
    yield ".nojekyll", b""  # GitHub Pages would leave out folders that begin with an underscore
    yield "assets/site.js", b"\n".join((STATIC / name).read_bytes() for name in (*SHARED_SCRIPTS, "site.js"))
    yield from ((f"assets/{name}", (STATIC / name).read_bytes()) for name in ("style.css", "icon.svg"))
    yield "downloads.html", pages.page("downloads", 0, "Downloads", downloads=offered)
    yield "changes.html", pages.page("changes", 0, "Changes", history=history, links=release.layout.links)
    yield from _ways_in(release, pages)


def _ways_in(release: Release, pages: Pages) -> Files:
    """The outline for the tree and the search, and the A-Z index."""
    thesaurus, links, languages = release.thesaurus, release.layout.links, pages.views.languages
    indexes = {lang: first_page(lang) for lang in languages}
    outline = payload.outline(thesaurus) | {
        "base": "",
        "ids": [*map(links.get, thesaurus.concepts)],
        "indexes": indexes,
    }
    yield "assets/outline.js", f"const OUTLINE = JSON.parse({to_json(to_json(outline))});\n".encode()
    for language, letters in alphabets(thesaurus, languages).items():
        values = {"language": language, "letters": letters, "links": links, "indexes": indexes}
        yield from (
            (letter.path, pages.page("letter", 1, letter.initial, letter=letter, **values)) for letter in letters
        )


def _indexes(release: Release, pages: Pages, iri: str, place: str) -> tuple[bytes, bytes, bytes]:
    """The page, Turtle and JSON-LD. A client never sends what follows a #, so the top of such a site has it all."""
    is_home = not place or (iri == release.thesaurus.iri and iri not in release.thesaurus.concepts)
    is_everything = not place and ("#" in release.layout.base or iri not in release.graph.nodes)
    nodes = release.nodes if is_everything else release.description(iri)
    page = _home(release, pages, place.count("/")) if is_home else pages.resource(iri, place.count("/"))
    return page, release.write(nodes, "turtle"), release.write(nodes, "jsonld")


def _home(release: Release, pages: Pages, depth: int) -> bytes:
    thesaurus, views = release.thesaurus, pages.views
    descriptions = [DCTERMS + "description", DC + "description"] if len(views.languages) == 1 else []
    return pages.page(
        "home",
        depth,
        "",
        tallies=tallies(thesaurus),
        tops=views.links(hierarchy.roots(thesaurus))[:_TOPS_SHOWN],
        schemes=views.links({*release.graph.typed([SKOS + "ConceptScheme"])} - {thesaurus.iri}),
        about=views.facts(
            thesaurus.iri, [SKOS + "hasTopConcept", DCTERMS + "license", OWL + "versionInfo", *descriptions]
        ),
    )
