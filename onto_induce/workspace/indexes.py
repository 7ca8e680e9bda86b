"""The documents, indexes and memo of a workspace's last run. The indexes need its "index" lock."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path

from onto_induce.files import replacing
from onto_induce.fingerprint import fingerprint
from onto_induce.model import Document
from onto_induce.progress import Progress
from onto_induce.text import storage
from onto_induce.text.index import Index
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language
from onto_induce.text.memo import Memo

_LANGUAGES = "languages.json"  # written last, so the rest is whole whenever it is there
_DOCUMENTS = "documents.bin"
_INDEXERS = "text/*.py text/languages/*/words.toml", "polars simplemma wordfreq"
_ANALYSES = (
    "text/*.py analysis/**/*.py weights/models.py text/languages/*/*.toml",
    "numpy onnxruntime polars sentence-transformers simplemma tokenizers torch wordfreq",
)


def _folder(cache: Path, code: str) -> Path:
    return cache / "index" / f"{code}-{fingerprint(*_INDEXERS)}"


def _index(
    cache: Path,
    code: str,
    documents: Sequence[Document],
    keep_repeats: bool,
    executor: Executor | None,
    progress: Progress,
) -> Index:
    folder, language = _folder(cache, code), get_language(code)
    path = folder / ("whole.npz" if keep_repeats else "distinct.npz")
    if (index := storage.load_index(path, tuple(documents), language)) is None:
        index = build_index(
            documents,
            language,
            keep_repeats=keep_repeats,
            executor=executor,
            folder=folder / "shards",
            progress=progress,
        )
        storage.save_index(path, index)
    return index


def update(
    cache: Path, groups: Mapping[str, Sequence[Document]], executor: Executor, progress: Progress
) -> list[Index]:
    """Index these documents, by language, in place of the last run's. Only new texts are tokenised."""
    root = cache / "index"
    root.mkdir(exist_ok=True)
    (root / _LANGUAGES).unlink(missing_ok=True)
    for outdated in set(root.glob("*/")) - {_folder(cache, code) for code in groups}:
        shutil.rmtree(outdated)
    for merged in [*root.glob("*/*.npz"), *root.rglob(".*.tmp")]:
        merged.unlink()
    indexes = [_index(cache, code, documents, False, executor, progress) for code, documents in groups.items()]
    for code, documents in groups.items():
        storage.save_documents(_folder(cache, code) / _DOCUMENTS, documents)
    with replacing(root / _LANGUAGES) as file:
        file.write(json.dumps(list(groups)).encode())
    return indexes


def was_built(cache: Path) -> bool:
    """Whether a run left an index, which this version may be unable to load."""
    return (cache / "index" / _LANGUAGES).is_file()


def load(cache: Path, keep_repeats: bool, progress: Progress) -> list[Index] | None:
    """The last run's indexes, the main language first; None if the cache no longer has its documents."""
    try:
        codes = json.loads((cache / "index" / _LANGUAGES).read_bytes())
        groups = {code: storage.load_documents(_folder(cache, code) / _DOCUMENTS) or () for code in codes}
    except (OSError, ValueError, TypeError):
        return None
    if not all(groups.values()):
        return None
    return [_index(cache, code, documents, keep_repeats, None, progress) for code, documents in groups.items()]


@contextmanager
def remembering(cache: Path) -> Iterator[Memo]:
    """The memo of the last run. What this run uses of it, or adds to it, is saved at the end."""
    path = cache / f"memo-{fingerprint(*_ANALYSES)}.npz"
    for outdated in {*cache.glob("memo-*.npz"), *cache.glob("vectors-*.npz"), *cache.glob(".memo-*.tmp")} - {path}:
        outdated.unlink()
    yield (memo := storage.load_memo(path))
    storage.save_memo(path, memo)
