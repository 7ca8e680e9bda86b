"""Sentence embeddings. A text's vector never depends on the other texts of a call."""

import hashlib
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce.errors import InputError
from onto_induce.progress import Progress, silent
from onto_induce.text.executors import cores
from onto_induce.text.memo import Memo, recall

DEFAULT = "Xenova/all-MiniLM-L6-v2"
_ONNX_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx")
_LONGEST_INPUT = 128  # word pieces
_CHUNK = 100  # texts

Vectors = NDArray[np.float32]
Pieces = tuple[Vectors, Sequence[tuple[int, int]]]
"""A vector for each word piece of a text, and where the piece starts and ends."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Encoder:
    """`embed` takes one text to a vector; `known` has the answers so far, and `memo` those of an earlier run."""

    name: str
    checksum: str
    embed: Callable[[str], Vectors]
    known: dict[str, NDArray[np.float16]] = field(default_factory=dict)
    pieces: Callable[[str], Pieces] | None = None
    threads: int = 1  # how many texts `embed` may be given at once
    embed_batch: Callable[[Sequence[str]], Vectors] | None = None  # quicker, and the same but for rounding
    reading: str = ""  # a checksum of how texts become the model's input
    memo: Memo | None = None

    @property
    def identity(self) -> str:
        return f"{self.checksum} {self.reading}"

    def encode(self, texts: Sequence[str], progress: Progress = silent) -> Vectors:
        """A unit vector for each text."""
        new = sorted((text for text in dict.fromkeys(texts or [""]) if text not in self.known), key=len)
        work = partial(self._each_vector, progress=progress)
        self.known.update(zip(new, recall(self.memo, f"vector {self.identity}", new, work, np.float16), strict=True))
        return np.array([self.known[text] for text in texts or [""]], np.float32)[: len(texts)]

    def _each_vector(self, texts: Sequence[str], progress: Progress) -> Iterator[NDArray[np.float16]]:
        chunks = [texts[start : start + _CHUNK] for start in range(0, len(texts), _CHUNK)]
        with ThreadPoolExecutor(self.threads) as pool:
            for done, vectors in enumerate(pool.map(self._unit_vectors, chunks), 1):
                progress("Embedding", done, len(chunks))
                yield from vectors

    def _unit_vectors(self, texts: Sequence[str]) -> NDArray[np.float16]:
        vectors = self.embed_batch(texts) if self.embed_batch else np.array([self.embed(text) for text in texts])
        return (vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)).astype(np.float16)


def load_encoder(name: str | None = None) -> Encoder | None:
    """The named encoder, or None for "none". With no name: $ONTO_INDUCE_ENCODER, else the default if it can be had."""
    name = name or os.environ.get("ONTO_INDUCE_ENCODER")
    if name:
        return None if name.lower() == "none" else _load(name)
    try:
        return _load(DEFAULT)
    except InputError as error:
        log.warning("%s Going on without embeddings.", error)
        return None


@cache
def _load(name: str) -> Encoder:
    if name.startswith("Xenova/"):
        return _onnx_encoder(name, _download(name, _ONNX_FILES[0]), _download(name, "tokenizer.json"))
    folder = Path(name)
    for file in _ONNX_FILES:
        if (folder / file).is_file():
            return _onnx_encoder(folder.resolve().name, folder / file, folder / "tokenizer.json")
    return _sentence_transformer(name)


def _downloaded(model: str, file: str) -> Path | None:
    """The file in the hub's cache, found by its documented layout since the hub's own function is slow to import."""
    from huggingface_hub.constants import HF_HUB_CACHE

    folder = Path(HF_HUB_CACHE, f"models--{model.replace('/', '--')}")
    with suppress(OSError, ValueError):
        return (folder / "snapshots" / (folder / "refs" / "main").read_text("ascii") / file).resolve(strict=True)
    return None


def _download(model: str, file: str) -> Path:
    if path := _downloaded(model, file):
        return path
    from huggingface_hub import hf_hub_download

    log.info("Downloading %s of the encoder %s from huggingface.co, once.", file, model)
    try:
        return Path(hf_hub_download(model, file))
    except Exception as error:  # the hub passes on the errors of whichever HTTP library it uses
        raise InputError(
            f"The encoder {model} could not be downloaded. Check its name and the network, or give --encoder FOLDER."
        ) from error


def _onnx_encoder(name: str, model: Path, vocabulary: Path) -> Encoder:
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(str(vocabulary))
    except Exception as error:  # neither library has an error class of its own
        raise InputError(f"{model}: this encoder or its tokenizer.json cannot be loaded. Download it again.") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_LONGEST_INPUT)
    inputs = [node.name for node in session.get_inputs()]

    def pieces(text: str) -> Pieces:
        # One text a call: a quantised model scales its values by the whole batch.
        encoded = tokenizer.encode(text)
        ids = np.array([encoded.ids])
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return session.run(None, {name: given[name] for name in inputs})[0][0], encoded.offsets

    checksum, reading = _checksum(model), _checksum(vocabulary)
    return Encoder(name, checksum, lambda text: pieces(text)[0].sum(axis=0), {}, pieces, cores(), reading=reading)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _sentence_transformer(name: str) -> Encoder:
    """Any model of sentence-transformers, which puts it on a GPU if there is one."""
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar
    except ImportError as error:
        raise InputError(
            f"The encoder {name} needs sentence-transformers. In the project's folder, run: pip install '.[encoders]'"
        ) from error
    disable_progress_bar()
    try:
        model = SentenceTransformer(name)
    except Exception as error:  # the hub passes on the errors of whichever HTTP library it uses
        raise InputError(f"The encoder {name} could not be loaded. Check its name and the network.") from error
    digest = hashlib.sha256()
    for parameter in model.parameters():
        digest.update(parameter.detach().float().cpu().numpy().data)

    def embed_batch(texts: Sequence[str]) -> Vectors:
        return np.asarray(model.encode(list(texts), batch_size=50, show_progress_bar=False), np.float32)

    # The tokenizer sets itself up in its first call, which threads must not share.
    sample = embed_batch(["Shows how Case, accénts and pooling are treated."])
    return Encoder(
        name=Path(name).resolve().name if Path(name).is_dir() else name,
        checksum=digest.hexdigest(),
        embed=lambda text: embed_batch([text])[0],
        threads=cores() if model.device.type == "cpu" else 1,
        embed_batch=embed_batch,
        reading=hashlib.sha256(sample.tobytes()).hexdigest(),
    )
