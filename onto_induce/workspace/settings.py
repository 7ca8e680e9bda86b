"""`project.toml`. A setting is one line of `Settings` or `Thresholds`: its default, its check and its comment."""

import datetime
import difflib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any

import tomlkit

from onto_induce import files
from onto_induce.errors import InputError

FORMAT = 1
PLACEHOLDER_IRI = "https://example.org/thesaurus/"

_URL = re.compile(r"https?://", re.IGNORECASE)
_IRI = re.compile(r"https?://[^/?#]+.*|(?!https?:)[a-z][a-z0-9+.-]+:(?!\d+(/|$)).+")
_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*")

Check = Callable[[Any], Any]
"""Returns a value in its normal form, or raises ValueError with what it must be."""


def _must(holds: object, value: Any, wanted: str) -> Any:
    if not holds:
        raise ValueError(wanted)
    return value


def _text(value: Any) -> str:
    return os.fspath(_must(isinstance(value, str | os.PathLike), value, "text in quotation marks")).strip()


def _flag(value: Any) -> bool:
    return _must(isinstance(value, bool), value, "true or false")


def _share(value: Any) -> float:
    return float(_must(type(value) in (int, float) and 0 <= value <= 1, value, "a number from 0 to 1"))


def _at_least(least: int) -> Check:
    return lambda value: _must(type(value) is int and value >= least, value, f"a whole number, {least} or more")


def _one_of(*choices: str) -> Check:
    return lambda value: _must(str(value).lower() in choices, str(value).lower(), " or ".join(choices))


def _list_of(check: Check) -> Check:
    return lambda value: tuple(dict.fromkeys(map(check, value if isinstance(value, list | tuple) else [value])))


def _date(value: Any) -> str:
    try:
        return datetime.datetime.fromisoformat(str(value)).date().isoformat()
    except ValueError:
        raise ValueError("a date written like 2026-01-31") from None


def language_tag(value: Any) -> str:
    tag = str(value).strip().lower().replace("_", "-")
    return _must(isinstance(value, str) and _TAG.fullmatch(tag), tag, 'a language code such as "en"')


def absolute_iri(value: Any) -> str:
    from pyoxigraph import NamedNode

    wanted = "a whole IRI without spaces, such as https://vocab.example.com/pumps/"
    try:
        iri = NamedNode(_text(value)).value
    except ValueError:
        raise ValueError(wanted) from None
    return _must(_IRI.fullmatch(iri), iri, wanted)


def _base_iri(value: Any) -> str:
    iri = absolute_iri(value)
    _must("?" not in iri and "#" not in iri[:-1], iri, "an IRI with no ? in it, and no # except at its end")
    return iri if iri.endswith(("/", "#", ":")) else iri + "/"


def _setting(default: Any, check: Check, example: object, comment: str, *, path: str = "") -> Any:
    """`path` is "always" for the name of a file, and "if found" where other names are allowed too."""
    return field(default=default, metadata={"check": check, "example": example, "comment": comment, "path": path})


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The confidence that each kind of statement needs to be exported. `None` is the pipeline's default."""

    concept: float | None = _setting(None, _share, 0.5, "a term becomes a concept")
    label: float | None = _setting(None, _share, 0.5, "a synonym or acronym joins a concept")
    definition: float | None = _setting(None, _share, 0.5, "a definition is kept")
    broader: float | None = _setting(None, _share, 0.5, "a skos:broader link is kept")
    is_a: float | None = _setting(None, _share, 0.5, "a broader link is also an rdfs:subClassOf")
    related: float | None = _setting(None, _share, 0.5, "a skos:related link is kept")
    translation: float | None = _setting(None, _share, 0.5, "concepts of two languages become one")
    sense: float | None = _setting(None, _share, 0.5, "a term is split into senses")


@dataclass(frozen=True, slots=True)
class Settings:
    """What a workspace is set to. Paths are absolute here, and relative to the workspace in the file."""

    sources: tuple[str, ...] = _setting((), _list_of(_text), ["../docs"], "files, folders and URLs", path="always")
    title: str = _setting("", _text, "Pumps", "the thesaurus's name")
    description: str = _setting("", _text, "Pumps and their parts.", "what it covers")
    date: str = _setting("", _date, "2026-01-31", "the date in the exports; no run changes it")
    base_iri: str = _setting(PLACEHOLDER_IRI, _base_iri, PLACEHOLDER_IRI, "set an address of your own to publish")
    license: str = _setting("", absolute_iri, "https://creativecommons.org/licenses/by/4.0/", "the licence's IRI")
    version: str = _setting("", _text, "1.0", "the release that you publish")
    languages: tuple[str, ...] = _setting((), _list_of(language_tag), ["en", "es"], "main one first; else detected")
    text_column: str | None = _setting(None, _text, "abstract", "where tables and JSON Lines hold the text")
    crawl: int = _setting(0, _at_least(0), 100, "follow links from each URL, up to this many pages")
    terms: str | None = _setting(None, _text, "terms.txt", "use these terms and find no others", path="always")
    stop_list: str | None = _setting(None, _text, "stop.txt", "terms to leave out", path="always")
    keep_list: str | None = _setting(None, _text, "keep.txt", "terms to keep whatever their score", path="always")
    general_corpus: str | None = _setting(None, _text, "../news", "everyday text to compare with", path="always")
    names: bool = _setting(False, _flag, True, "keep the names of people, places and organisations")
    max_concepts: int | None = _setting(None, _at_least(1), 2000, "keep at most this many concepts")
    reference: str | None = _setting(None, _text, "mesh.ttl", "an ontology to learn from and map to", path="if found")
    dictionary: str | None = _setting(None, _text, "en-es.tsv", "known translations", path="always")
    method: str | None = _setting(None, _text, "patterns", "one method alone; else all are combined")
    effort: str = _setting("normal", _one_of("normal", "thorough"), "thorough", "thorough adds slower evidence")
    encoder: str | None = _setting(None, _text, "none", "none, an embedding model or its folder", path="if found")
    weights: str | None = _setting(None, _text, "weights", "a folder of refitted weights", path="always")
    thresholds: Thresholds = Thresholds()

    def missing(self) -> set[tuple[str, str]]:
        """The settings that name a file or folder that is not there, each with that path."""
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.metadata.get("path") == "always"}
        paths = {(name, path) for name, v in values.items() for path in (v if isinstance(v, tuple) else [v]) if path}
        return {(name, path) for name, path in paths if not _URL.match(path) and not os.path.exists(path)}  # noqa: PTH110

    def recorded(self) -> tuple[tuple[str, str], ...]:
        """The settings that steer induction and differ from their defaults. Of a path, only the last name."""
        described = {"sources", "title", "description", "date", "base_iri", "license", "version", "thresholds"}
        chosen = [(f, getattr(self, f.name)) for f in fields(self) if f.name not in described]
        limits = [(f"thresholds.{f.name}", getattr(self.thresholds, f.name)) for f in fields(Thresholds)]
        return (
            *((f.name, _shown(value)) for f, value in chosen if value != f.default),
            *((name, _shown(value)) for name, value in limits if value is not None),
        )


def _shown(value: object) -> str:
    if isinstance(value, str):
        return Path(value).name if Path(value).is_absolute() else value
    return " ".join(value) if isinstance(value, tuple) else str(value).lower()


def _fields(kind: type) -> dict[str, Field[Any]]:
    return {setting.name: setting for setting in fields(kind) if setting.metadata}


def _unknown(name: str, kind: type) -> str:
    if kind is Thresholds and name in _fields(Settings):
        return f"{name} is not a threshold. Move its line above [thresholds]."
    known = [*_fields(kind), *(["thresholds"] if kind is Settings else [])]
    close = difflib.get_close_matches(name.lower(), known, n=1)
    return f"{name} is not a setting. " + (f"Did you mean {close[0]}?" if close else f"Use {', '.join(known)}.")


def _each_path(setting: Field[Any], value: Any, convert: Callable[[str], str]) -> Any:
    if not setting.metadata["path"]:
        return value
    if isinstance(value, tuple):
        return tuple(_each_path(setting, item, convert) for item in value)
    return value if _URL.match(value) else convert(value)


def _checked(kind: type, values: Mapping[str, Any], folder: Path, where: str) -> dict[str, Any]:
    """Valid values, with their paths made absolute from `folder`. Empty ones count as unset."""
    known, checked = _fields(kind), {}
    for name, value in values.items():
        if name not in known:
            raise InputError(where + _unknown(name, kind))
        if value not in (None, "", [], ()):
            checked[name] = _value(known[name], value, folder, where)
    return checked


def _value(setting: Field[Any], value: Any, folder: Path, where: str) -> Any:
    def locate(name: str) -> str:
        path = os.path.normpath(folder / os.path.expanduser(name))  # noqa: PTH111 - Path's raises on "~unknown"
        is_path = setting.metadata["path"] == "always" or (name != "none" and Path(path).exists())
        return path if is_path else name

    try:
        return _each_path(setting, setting.metadata["check"](value), locate)
    except ValueError as error:
        wanted = "a path in quotation marks" if setting.metadata["path"] == "always" else error
        raise InputError(f"{where}{setting.name} is {value!r}, but must be {wanted}.") from None


def check_changes(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Settings from a caller, checked. `thresholds` is a mapping, and paths start at the working folder."""
    checked = _checked(Settings, {k: v for k, v in changes.items() if k != "thresholds"}, Path.cwd(), "")
    return checked | {"thresholds": _checked(Thresholds, changes.get("thresholds") or {}, Path.cwd(), "")}


def _document(text: str, path: Path) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text.replace("\r\n", "\n"))
    except tomlkit.exceptions.TOMLKitError as error:
        remedy = 'Write each setting once, as name = "value" in straight quotes, with / between folders.'
        raise InputError(f"{path}: is not valid TOML: {str(error).rstrip('.')}. {remedy}") from error


def parse(text: str, path: Path) -> Settings:
    values = _document(text, path).unwrap()
    version, limits = values.pop("format", None), values.pop("thresholds", {})
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: is not a workspace's settings, or has lost its first line, format = {FORMAT}.")
    if version > FORMAT:
        raise InputError(f"{path}: has format {version}, from a later release. Upgrade onto-induce to open it.")
    if not isinstance(limits, dict):
        raise InputError(f"{path}: thresholds must be a section: [thresholds], then lines such as broader = 0.5.")
    folder, where = path.parent.resolve(), f"{path}: "
    thresholds = Thresholds(**_checked(Thresholds, limits, folder, where))
    return Settings(**_checked(Settings, values, folder, where), thresholds=thresholds)


def _portable(name: str, folder: Path) -> str:
    """A path from the workspace, unless the two share no folder but the root."""
    path = Path(name)
    if not path.is_absolute():
        return name
    near = path.anchor == folder.anchor and path.parts[1:2] == folder.parts[1:2]
    return Path(os.path.relpath(path, folder) if near else path).as_posix()


def _example(setting: Field[Any]) -> str:
    about = setting.metadata
    return f"# {setting.name} = {tomlkit.item(about['example']).as_string()}  # {about['comment']}\n"


def _today() -> str:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return str(datetime.datetime.fromtimestamp(int(epoch), datetime.UTC).date() if epoch else datetime.date.today())
    except (ValueError, OverflowError, OSError):
        raise InputError(f"SOURCE_DATE_EPOCH is {epoch!r}, but must be a number of seconds since 1970.") from None


def new_text(changes: Mapping[str, Any], path: Path) -> str:
    """A file that shows every setting as a comment. It takes no option yet that a failed run would leave behind."""
    lines = [
        f"format = {FORMAT}  # the layout of this workspace; leave it as it is\n\n",
        "# Change a setting, then run `onto-induce induce` on this folder. Paths start here.\n",
        "# A line that begins with # is an example, not a default: remove the # to use it.\n",
        *map(_example, _fields(Settings).values()),
        "\n[thresholds]  # the confidence, from 0 to 1, at which...\n",
        *map(_example, _fields(Thresholds).values()),
    ]
    first = {"date": changes.get("date") or _today(), "sources": changes.get("sources", ())}
    return changed_text("".join(lines).replace("# base_iri", "base_iri"), first, path)


def _with_value(text: str, path: Path, setting: Field[Any], value: Any, section: str = "") -> str:
    """A setting that is not in use yet takes the line of its example."""
    document = _document(text, path)
    if setting.name not in (document.get(section, {}) if section else document):
        document = _document(text.replace("\n" + _example(setting), "\n" + _example(setting)[2:], 1), path)
    value = _each_path(setting, value, lambda name: _portable(name, path.parent.resolve()))
    table = document.setdefault(section, tomlkit.table()) if section else document
    table[setting.name] = list(value) if isinstance(value, tuple) else value
    return document.as_string()


def changed_text(text: str, changes: Mapping[str, Any], path: Path) -> str:
    """The user's file with the values that differ replaced, and all else as it was."""
    text, old = text.replace("\r\n", "\n"), parse(text, path)
    for name, value in changes.items():
        if name != "thresholds" and value != getattr(old, name):
            text = _with_value(text, path, _fields(Settings)[name], value)
    for name, value in changes.get("thresholds", {}).items():
        if value != getattr(old.thresholds, name):
            text = _with_value(text, path, _fields(Thresholds)[name], value, "thresholds")
    return text


def read(path: Path, changes: Mapping[str, Any]) -> Settings:
    """The file's settings as they will be once `changes` are saved."""
    text = files.read_text(path)
    return parse(changed_text(text, changes, path) if changes else text, path)
