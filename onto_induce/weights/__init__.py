"""The fitted models: JSON files of numbers over general features. NOTICE.md names their training sets."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from onto_induce.errors import InputError
from onto_induce.files import PathLike, read_bytes
from onto_induce.weights.models import Model

SHIPPED = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Weights:
    """The shipped models, with any that the folder of `--weights` holds in their place."""

    folder: PathLike | None = None

    def __post_init__(self) -> None:
        if self.folder is not None and not any(Path(self.folder).glob("*.json")):
            raise InputError(f"{self.folder}: holds no weights. Give a folder that a script in training/ wrote.")

    def path(self, file_name: str) -> Path:
        own = Path(self.folder or SHIPPED) / file_name
        return own if own.exists() else SHIPPED / file_name

    def model(self, name: str) -> Model:
        path = self.path(f"{name}.json")
        return _read(path, path.stat().st_mtime_ns)


@cache
def _read(path: Path, modified: int) -> Model:
    try:
        return Model.from_json(json.loads(read_bytes(path)))
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path}: is not a model of this version. Fit it again with its script in training/."
        ) from error
