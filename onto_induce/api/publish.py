"""The verb `publish`."""

import logging
import re
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from onto_induce import quality
from onto_induce.errors import CheckFailed, InputError, command_line
from onto_induce.files import PathLike, suffix
from onto_induce.formats import rdf
from onto_induce.formats.building import file_iri, in_bulk
from onto_induce.formats.nodes import checked_iri, statements
from onto_induce.progress import Progress, silent
from onto_induce.web.outputs import export
from onto_induce.web.site.building import write_site
from onto_induce.web.site.endpoint import endpoint_at, upload
from onto_induce.web.site.folder import SiteFolder
from onto_induce.web.site.layout import address_of
from onto_induce.web.site.privacy import Withheld, without_corpus
from onto_induce.web.site.release import Release, read_skos, release_of, stamped
from onto_induce.wording import plural
from onto_induce.workspace import PLACEHOLDER_IRI, Workspace, guard, is_workspace

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Publication:
    """What was published. `site` is None, or `graph` is empty, if that was not asked for."""

    site: Path | None
    address: str  # where to serve the site; empty if the IRIs are not web addresses and no `url` was given
    concepts: int
    files: int
    changes: int  # since the previous release
    withheld: Withheld
    graph: str


def publish(
    source: PathLike,
    site: PathLike | None = None,
    *,
    url: str = "",
    title: str = "",
    license: str = "",
    version: str = "",
    evidence: bool = False,
    previous: PathLike | None = None,
    validate: bool = True,
    allow_placeholder: bool = False,
    context: PathLike | None = None,
    dialect: str | None = None,
    endpoint: str = "",
    graph: str = "",
    progress: Progress = silent,
) -> Publication:
    """Build a static site from a workspace or a SKOS file, upload it to a Graph Store `endpoint`, or both.

    Quotes, document names and unaccepted quoted definitions go out only with `evidence`. `url` is the site's
    address, if that is not the base IRI. Changes are listed against the release in `site`, or against `previous`.
    """
    _check_options(site, url, endpoint, graph, [license, graph, url])
    store = endpoint_at(endpoint) if endpoint else None
    workspace = Workspace.open(source) if is_workspace(source) else None
    folder = _site_folder(Path(site), workspace) if site is not None else None
    with in_bulk():
        progress("Reading", 0, 0)
        release, withheld = _read(source, workspace, context, dialect, evidence=evidence, validate=validate)
        is_trial = _has_placeholder(release.layout.base, source, allow_placeholder)
        release = stamped(release, title=title, license=license, version=version)
        address = address_of(url or release.layout.base)
        files, changed = write_site(release, folder, address, previous, progress) if folder else (0, 0)
        if store:
            progress("Uploading", 0, 0)
            upload(store, graph := graph or release.thesaurus.iri, release.write(release.nodes, "turtle"))
        if workspace and not is_trial:
            workspace.record_published(release.thesaurus)
        if not release.thesaurus.license:
            logger.warning(
                "No licence is stated, so readers may not reuse the vocabulary. Give one with --license IRI."
            )
        concepts = sum(not concept.deprecated for concept in release.thesaurus.concepts.values())
        del release  # else the collector's first act would be to scan it
    return Publication(folder.path if folder else None, address, concepts, files, changed, withheld, graph)


def _check_options(site: PathLike | None, url: str, endpoint: str, graph: str, iris: list[str]) -> None:
    if site is None and not endpoint:
        raise InputError("Say where to publish: a folder with -o SITE, a store with --endpoint URL, or both.")
    if graph and not endpoint:
        raise InputError("--graph names a graph of a store. Give the store with --endpoint URL.")
    if url and not re.fullmatch(r"https?://[^/?#]+[^?#]*", url):
        raise InputError(f"{url}: is not the address of a site. Give one like https://vocab.example.com/pumps/.")
    for iri in filter(None, iris):
        checked_iri(iri)


def _site_folder(site: Path, workspace: Workspace | None) -> SiteFolder:
    if is_workspace(site):
        raise InputError(f"{site}: is a workspace, and holds private files. Give another folder for the site.")
    for private in (workspace.folder, *map(Path, workspace.settings.sources)) if workspace else ():
        if private.exists() and private.resolve().is_relative_to(site.resolve()):
            raise InputError(
                f"{site}: holds private files ({private}), which would be served with the site. Give another folder."
            )
    return SiteFolder(site)


def _has_placeholder(base: str, source: PathLike, is_allowed: bool) -> bool:
    """That of a new workspace, or the stand-in for a table or a glossary that has no IRIs."""
    if base.startswith(PLACEHOLDER_IRI):
        remedy = "Set base_iri in the workspace's project.toml, and publish the workspace"
    elif base.startswith(file_iri(source) + "/") and suffix(source) not in {"", *rdf.SUFFIXES}:
        remedy = "Convert the file to Turtle, and put an address of your own in its place"
    else:
        return False
    if not is_allowed:
        raise CheckFailed(
            f"{source}: has the placeholder base IRI {base}, where no IRI would resolve. {remedy}. "
            "To try the site out first, use --allow-placeholder."
        )
    return True


def _read(
    source: PathLike,
    workspace: Workspace | None,
    context: PathLike | None,
    dialect: str | None,
    *,
    evidence: bool,
    validate: bool,
) -> tuple[Release, Withheld]:
    with ExitStack() as stack:
        if workspace:
            stack.enter_context(workspace.lock("outputs"))
            _refresh(workspace)
        stated = read_skos(source, context, dialect)
        if validate:
            _check_valid(source, context)
    extra = list(statements(workspace.extra_triples())) if workspace else []
    if evidence:
        return release_of(stated, extra, source), Withheld()
    public, withheld = without_corpus(stated)
    return release_of(public, without_corpus(extra)[0], source), withheld


def _refresh(workspace: Workspace) -> None:
    if workspace.has_draft or not workspace.thesaurus_path.exists():
        export(workspace)
    else:
        guard.check(workspace.folder)
        logger.warning("%s has no draft in its cache, so thesaurus.ttl is published as it stands.", workspace.folder)


def _check_valid(source: PathLike, context: PathLike | None) -> None:
    if violations := quality.validate(source, context=context).violations:
        first = violations[0]
        raise CheckFailed(
            f"{source}: fails validation with {plural(len(violations), 'violation')}, such as "
            f"{first.check} at {first.name!r}. `{command_line('validate', source)}` lists them. "
            "Repair them, or publish as it is with --no-validate."
        )
