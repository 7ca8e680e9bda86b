"""Files, tables, archives and web pages to `Document`s. Input that is left out comes back with its reason."""

from onto_induce.sources.corpus import Corpus, read_documents

__all__ = ["Corpus", "read_documents"]
