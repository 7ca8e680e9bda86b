"""Files, tables, archives and web pages to `Document`s. Input that is left out comes back with its reason."""

from onto_induce.sources.corpus import Corpus, read_documents, report_skipped
from onto_induce.sources.urls import is_url

__all__ = ["Corpus", "is_url", "read_documents", "report_skipped"]
