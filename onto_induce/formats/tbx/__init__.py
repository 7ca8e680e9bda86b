"""TermBase eXchange. Versions 2 and 3 are read in either style. Version 2, and TBX-Basic in version 3, are written."""

from onto_induce.formats.tbx.reading import read
from onto_induce.formats.tbx.writing import dump

__all__ = ["dump", "read"]
