"""The hypernymy space: label vectors moved by a small network, so that a term lies near its parent."""

import zipfile
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from onto_induce.analysis.arrays import Floats
from onto_induce.errors import InputError

FILE = "taxonomy-space.npz"
SHARPNESS = 10  # from products of unit vectors to log-odds


class Space(NamedTuple):
    hidden: Floats
    bias: Floats
    as_child: Floats
    as_parent: Floats
    generality: Floats

    @classmethod
    def plain(cls, dimensions: int) -> Self:
        """The space that moves nothing, for an encoder that none was fitted for."""
        shapes = (dimensions, 1), 1, (1, dimensions), (1, dimensions), 1
        return cls(*(np.zeros(shape, np.float32) for shape in shapes))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with np.load(path) as arrays:
                return cls(*(arrays[name].astype(np.float32) for name in cls._fields))
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path}: is damaged. Fit it again with training/taxonomy_space.py.") from error

    def place(self, vectors: Floats) -> tuple[Floats, Floats]:
        """Vectors as children and as parents. Their product is a link's log-odds, up to a constant."""
        hidden = np.maximum(vectors @ self.hidden + self.bias, 0)
        child = np.column_stack([SHARPNESS * (vectors + hidden @ self.as_child), np.ones(len(vectors), np.float32)])
        return child, np.column_stack([vectors + hidden @ self.as_parent, hidden @ self.generality])
