"""The main job: from documents to a workspace with a thesaurus, an ontology and a report."""

import logging
import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from onto_induce import formats, quality
from onto_induce.analysis.taxonomy.methods import method_named
from onto_induce.api.corpus import (
    Source,
    Sources,
    group_documents,
    load_general,
    read_sources,
    source_list,
    word_list,
)
from onto_induce.errors import InputError, command_line
from onto_induce.files import PathLike
from onto_induce.formats.building import in_bulk
from onto_induce.formats.dictionaries import read_dictionary
from onto_induce.model import Document, Draft, Skipped, Suggestion, Thesaurus
from onto_induce.pipeline.draft import build_draft
from onto_induce.pipeline.options import Options, Thresholds
from onto_induce.progress import Progress, silent
from onto_induce.quality.findings import Report
from onto_induce.quality.validation import validate_nodes
from onto_induce.text.encoder import load_encoder
from onto_induce.text.executors import open_executor
from onto_induce.text.index import Index
from onto_induce.web.outputs import export_nodes
from onto_induce.weights import Weights
from onto_induce.wording import plural
from onto_induce.workspace import Curated, Settings, Workspace, indexes, is_workspace, lists
from onto_induce.workspace.folder import DECISIONS, IDS, PROJECT

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Induction:
    """What a run made. The files are in `folder`."""

    folder: Path
    thesaurus: Thesaurus
    suggestions: tuple[Suggestion, ...]
    validation: Report
    documents: int
    words: int
    skipped: tuple[Skipped, ...]


def induce(
    sources: Sources,
    output: PathLike | None = None,
    *,
    scheduler: str | None = None,
    progress: Progress = silent,
    lang: str | Sequence[str] | None = None,
    **settings: object,
) -> Induction:
    """Induce a thesaurus from `sources` into the workspace `output`, or run a workspace again.

    `settings` are those of project.toml, such as `terms`, `max_concepts`, `base_iri` and `reference`.
    They are saved there, and hold for later runs. `terms`, `stop_list` and `keep_list` are files, or lists of strings.
    """
    given = source_list(sources)
    settings = {"languages": lang.split(",") if isinstance(lang, str) else lang} | settings
    is_new = output is not None and not is_workspace(output)
    new_folders = [path for path in (Path(output), *Path(output).parents) if not path.exists()] if output else []
    workspace = _prepare(given, output, settings)
    try:
        with workspace.lock("run"):  # else the saved settings might be those of another run than the draft's
            return _run(workspace, given, scheduler, progress)
    except (InputError, OSError):
        if is_new and not (workspace.folder / IDS).exists():
            _discard(workspace, new_folders)
        raise


def _discard(workspace: Workspace, new_folders: Sequence[Path]) -> None:
    """A first run that fails leaves nothing behind, so that its settings do not bind the next."""
    for made in workspace.cache, workspace.folder / lists.FOLDER:
        shutil.rmtree(made, ignore_errors=True)
    for name in PROJECT, DECISIONS:
        (workspace.folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # the first folder that holds something ends the climb
        for folder in new_folders:
            folder.rmdir()


def _run(workspace: Workspace, given: list[Source], scheduler: str | None, progress: Progress) -> Induction:
    chosen = workspace.settings
    options = _options(workspace, progress)
    in_memory = [source for source in given if isinstance(source, Document)]
    corpus = read_sources(
        [*chosen.sources, *in_memory],
        chosen.text_column,
        progress,
        exclude=[workspace.folder, *_setting_files(chosen)],
        crawl=chosen.crawl,
        cache=workspace.cache,
    )
    groups = group_documents(corpus, chosen.languages)
    with workspace.lock("index"), open_executor(scheduler) as executor:
        found = indexes.update(workspace.cache, groups, executor, progress)
    with in_bulk():
        workspace.store_draft(_finished(_draft(found, options, workspace.cache), found, options))
        if chosen.encoder is None:  # later runs keep to it, so that they give the same result
            workspace.change_settings(encoder=options.encoder.name if options.encoder else "none")
        curated, report = _write(workspace, progress)
    documents, words = sum(len(index.documents) for index in found), sum(index.size for index in found)
    return Induction(workspace.folder, curated.thesaurus, curated.suggestions, report, documents, words, corpus.skipped)


def _write(workspace: Workspace, progress: Progress) -> tuple[Curated, Report]:
    progress("Writing", 0, 2)
    curated, written = export_nodes(workspace)
    progress("Writing", 1, 2)
    return curated, validate_nodes(written)


def _draft(found: Sequence[Index], options: Options, cache: Path) -> Draft:
    with indexes.remembering(cache) as memo:
        encoder = options.encoder and replace(options.encoder, known={}, memo=memo)
        return build_draft([replace(index, memo=memo) for index in found], replace(options, encoder=encoder))


def _prepare(given: list[Source], output: PathLike | None, settings: Mapping[str, object]) -> Workspace:
    """Among the sources, the workspace itself stands for those that it has."""
    named = [os.fspath(source) for source in given if not isinstance(source, Document)]
    if output is None:
        if not named or not is_workspace(named[0]):
            raise InputError("Name the folder to write with -o DIR. Only a workspace can be run again without it.")
        output = named[0]
    saved = Workspace.open(output) if is_workspace(output) else None
    old = saved.settings.sources if saved else ()
    is_own = {name: is_workspace(name) and Path(name).resolve() == Path(output).resolve() for name in named}
    sources = [source for name in named for source in (old if is_own[name] else [name])]
    workspace = Workspace.prepare(output, sources=None if tuple(sources) == old else sources, **settings)
    if saved:
        saved.check_paths([path for _, path in workspace.settings.missing()])
        _warn_of_dropped_sources(saved, workspace.settings.sources, named)
    return workspace


def _warn_of_dropped_sources(saved: Workspace, kept: Sequence[str], named: Sequence[str]) -> None:
    gone = [path for _, path in saved.settings.missing()]
    if dropped := [source for source in saved.settings.sources if source not in (*kept, *gone)]:
        both = command_line("induce", *dropped, *named, "-o", saved.folder)
        log.warning("These sources take the place of %s. To read both: %s", ", ".join(dropped), both)


def _setting_files(chosen: Settings) -> list[Path]:
    """Lists and references may lie among the documents, but are not part of the corpus."""
    names = chosen.terms, chosen.stop_list, chosen.keep_list, chosen.general_corpus, chosen.reference, chosen.dictionary
    return [Path(name) for name in names if name]


def _lists(chosen: Settings) -> tuple[tuple[str, ...], ...]:
    """The terms, the stop list and the keep list, if they agree with each other and with the limit."""
    terms, stop, keep = (tuple(word_list(name)) for name in (chosen.terms, chosen.stop_list, chosen.keep_list))
    if chosen.terms and not terms:
        raise InputError(f"{chosen.terms}: holds no terms. Write one a line.")
    if terms and (stop or keep):
        log.warning("%s alone decides the concepts, so the stop list and the keep list are not used.", chosen.terms)
    elif both := sorted({term.casefold() for term in stop} & {term.casefold() for term in keep}):
        log.warning("In both the stop list and the keep list, and so kept: %s.", ", ".join(both))
    count = len({term.casefold() for term in terms or keep})
    if chosen.max_concepts and count > chosen.max_concepts:
        raise InputError(
            f"{chosen.terms or chosen.keep_list}: holds {count:,} terms, but at most {chosen.max_concepts:,} concepts "
            "are allowed. Shorten the list, or raise --max-concepts."
        )
    return terms, stop, keep


def _options(workspace: Workspace, progress: Progress) -> Options:
    chosen, (forced, forbidden) = workspace.settings, workspace.splits()
    method_named(chosen.method)  # refuses an unknown one before any document is read
    terms, stop, keep = _lists(chosen)
    return Options(
        thresholds=Thresholds(**{k: v for k, v in asdict(chosen.thresholds).items() if v is not None}),
        max_concepts=chosen.max_concepts,
        terms=terms,
        stop=stop,
        keep=keep,
        names=chosen.names,
        general=load_general(chosen.general_corpus, progress),
        method=chosen.method,
        thorough=chosen.effort == "thorough",
        reference=formats.load(chosen.reference) if chosen.reference else None,
        dictionary=read_dictionary(chosen.dictionary).all_pairs() if chosen.dictionary else (),
        forced_splits=forced,
        forbidden_splits=forbidden,
        weights=Weights(chosen.weights),
        encoder=load_encoder(chosen.encoder),
        progress=progress,
    )


def _finished(draft: Draft, found: Sequence[Index], options: Options) -> Draft:
    """With its matches in the reference, and a record of what made it."""
    thesaurus = draft.thesaurus
    if options.reference:
        thesaurus = quality.align(thesaurus, options.reference, weights=options.weights)
    record = {f"thresholds.{name}": str(value) for name, value in asdict(options.thresholds).items()}
    if options.encoder:
        record["encoder.sha256"] = options.encoder.checksum
    record["uncalibrated"] = "the confidences of related links, label variants, definitions and a reference's links"
    description = f"Induced from {plural(sum(len(index.documents) for index in found), 'document')}."
    return replace(draft, thesaurus=replace(thesaurus, description=description, settings=tuple(sorted(record.items()))))
