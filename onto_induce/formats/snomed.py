"""SNOMED CT releases in RF2, as a zip or a folder, Snapshot or Full. The user supplies the release."""

import logging
import os
import re
from collections.abc import Callable, ItemsView, Iterator, Mapping, Sequence, ValuesView
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from sys import intern

import polars as pl

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.formats import rf2
from onto_induce.formats.building import in_bulk
from onto_induce.model import Concept, Definition, Label, LabelKind, Link, Thesaurus

logger = logging.getLogger(__name__)

BASE = "http://snomed.info/id/"
DIALECTS = {"en-us": 900000000000509007, "en-gb": 900000000000508004}
_IS_A, _PREFERRED = 116680003, 900000000000548007
_FULL_NAME, _SYNONYM, _DEFINITION = 900000000000003001, 900000000000013009, 900000000000550004
_PREF, _ALT, _HIDDEN, _DEFINING = range(4)  # the kinds of text, as they are sorted and cached
_LABEL_KINDS: dict[str, LabelKind] = {str(_PREF): "pref", str(_ALT): "alt", str(_HIDDEN): "hidden"}
_CACHE_VERSION = 1


def read(path: Path, dialect: str | None = None) -> Thesaurus:
    """The active concepts. `dialect` is `en-US`, `en-GB` or a language reference set's id."""
    parts = rf2.parts(path)
    refset = _refset(dialect)
    frame = _cached(path, (refset, [(part.name, part.stamp) for part in parts]), lambda: _concepts(parts, refset, path))
    languages = tuple(frame["languages"].head(1).drop_nulls().str.join().item().split())
    version = max(part.date for part in parts)
    return Thesaurus("http://snomed.info/sct", _Concepts(frame), "SNOMED CT", languages=languages, version=version)


def _refset(dialect: str | None) -> int | None:
    if dialect is None or re.fullmatch("[0-9]{6,18}", dialect):
        return int(dialect) if dialect else None
    if (tag := dialect.lower().replace("_", "-")) not in DIALECTS:
        raise InputError(f"{dialect!r} is not a dialect. Give en-US, en-GB or the id of a language reference set.")
    return DIALECTS[tag]


def _acceptability(texts: pl.DataFrame, rows: pl.DataFrame, refset: int | None, path: Path) -> pl.DataFrame:
    """By one reference set a language: the one asked for, US English, or the largest. With none, all is acceptable."""
    if refset and (rows.is_empty() or refset not in rows["refsetId"]):
        others = ", ".join(map(str, rows["refsetId"].unique().sort())) if rows.height else "none"
        raise InputError(f"{path}: has no language reference set {refset}. It has {others}.")
    if rows.is_empty():
        return texts.with_columns(acceptabilityId=pl.lit(0, pl.Int64))
    rows = rows.select("refsetId", "acceptabilityId", id="referencedComponentId").join(
        texts["id", "languageCode"], "id"
    )
    sets = pl.col("refsetId")
    order = [sets != (refset or 0), sets != DIALECTS["en-us"], -pl.col("len").cast(pl.Int64), sets]
    best = rows.group_by("languageCode", "refsetId").len().sort(order).unique("languageCode", keep="first")
    rows = rows.join(best, ["languageCode", "refsetId"], "semi").group_by("id").agg(pl.col("acceptabilityId").min())
    unlisted = pl.when(~pl.col("languageCode").is_in(best["languageCode"].implode())).then(0)
    return texts.join(rows, "id", "left").with_columns(pl.col("acceptabilityId").fill_null(unlisted))


def _kinds(texts: pl.DataFrame) -> pl.DataFrame:
    """Where no synonym is preferred, the fully specified name without its semantic tag is."""
    kind, acceptability = pl.col("typeId"), pl.col("acceptabilityId")
    is_preferred = ((kind == _SYNONYM) & (acceptability == _PREFERRED)).fill_null(False)
    name = ["conceptId", "languageCode"]
    stand_ins = texts.filter(kind == _FULL_NAME).join(texts.filter(is_preferred).select(name), name, "anti")
    stand_ins = stand_ins.sort("id").unique(name, keep="first")
    stand_ins = stand_ins.with_columns(pl.col("term").str.replace(r" \([^()]*\)$", ""), kind=pl.lit(_PREF, pl.Int32))
    known = pl.when(is_preferred).then(_PREF).when(kind == _DEFINITION).then(_DEFINING)
    number = known.when((kind == _SYNONYM) & acceptability.is_not_null()).then(_ALT).otherwise(_HIDDEN)
    return pl.concat([stand_ins, texts.with_columns(kind=number.cast(pl.Int32))])


def _concepts(parts: Sequence[rf2.Part], refset: int | None, path: Path) -> pl.DataFrame:
    """A row for each concept, with its texts and its parents packed into one string each. Terms hold no tab."""
    concepts = rf2.active_rows(parts, "concept").unique().sort("id")
    live = concepts["id"].implode()
    links = rf2.active_rows(parts, "relationship")
    links = links.filter(pl.col("typeId") == _IS_A, pl.col("destinationId").is_in(live))
    links = links.group_by(id="sourceId").agg(parents=pl.col("destinationId").unique().sort())
    links = links.with_columns(pl.col("parents").cast(pl.List(pl.String)).list.join(" "))
    texts = rf2.active_rows(parts, "description", "textdefinition").filter(pl.col("conceptId").is_in(live))
    texts = _kinds(_acceptability(texts, rf2.active_rows(parts, "language"), refset, path))
    languages = texts["languageCode"].value_counts().sort("count", "languageCode", descending=[True, False])
    packed = pl.concat_str("kind", "languageCode", "term", separator="\t")
    texts = texts.sort("conceptId", "kind", "id").select(id="conceptId", texts=packed)
    texts = texts.group_by("id").agg("texts").with_columns(pl.col("texts").list.join("\t"))
    frame = concepts.join(texts, "id", "left", maintain_order="left").join(links, "id", "left", maintain_order="left")
    in_first_row = pl.when(pl.int_range(pl.len()) == 0).then(pl.lit(" ".join(languages["languageCode"])))
    return frame.fill_null("").with_columns(languages=in_first_row)


def _cached(path: Path, key: object, build: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    """One file for each release, which only its owner can read, since releases are licensed."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "onto_induce" / "snomed"
    release, state = (sha256(ascii(part).encode()).hexdigest()[:16] for part in (path.resolve(), (_CACHE_VERSION, key)))
    file = folder / f"{release}-{state}.parquet"
    with suppress(OSError, pl.exceptions.PolarsError):
        return pl.read_parquet(file, glob=False)
    frame = build()
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for stale in folder.glob(f"{release}-*"):
            stale.unlink(missing_ok=True)
        with files.replacing(file) as stream:
            frame.write_parquet(stream, compression="lz4")
    except (OSError, InputError, pl.exceptions.PolarsError):
        logger.warning("%s cannot be written, so the release will be read again next time.", folder)
    return frame


class _Concepts(Mapping[str, Concept]):
    """Builds each concept when it is first asked for."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self._frame = frame

    @cached_property
    def _rows(self) -> dict[str, Concept | tuple[str, str]]:
        iris = (BASE + self._frame["id"].cast(pl.String)).to_list()
        with in_bulk():
            return dict(zip(iris, self._frame["texts", "parents"].rows(), strict=True))

    def __len__(self) -> int:
        return self._frame.height

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __contains__(self, iri: object) -> bool:
        return iri in self._rows

    def __getitem__(self, iri: str) -> Concept:
        if isinstance(row := self._rows[iri], tuple):
            row = self._rows[iri] = _concept(iri, *row)
        return row

    @cached_property
    def _all(self) -> dict[str, Concept]:
        with in_bulk():
            return {iri: self[iri] for iri in self._rows}

    def values(self) -> ValuesView[Concept]:
        return self._all.values()

    def items(self) -> ItemsView[str, Concept]:
        return self._all.items()


def _concept(iri: str, texts: str, parents: str) -> Concept:
    labels: dict[tuple[str, str], Label] = {}
    definitions = []
    fields = iter(texts.split("\t"))
    for kind, lang, text in zip(fields, fields, fields, strict=False):
        if kind not in _LABEL_KINDS:
            definitions.append(Definition(text, lang))
        elif (text, lang) not in labels:
            labels[text, lang] = Label(text, intern(lang), _LABEL_KINDS[kind])
    broader = tuple([Link(BASE + parent) for parent in parents.split()])
    return Concept(iri, tuple(labels.values()), tuple(definitions), broader, notations=(iri[len(BASE) :],))
