"""Tells a file's format. The content decides where a name such as `.owl` or `.xml` leaves it open."""

import re

from onto_induce import files, tables
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import xmlfile

_CERTAIN = {".nt": "ntriples", ".nq": "nquads", ".trig": "trig", ".obo": "obo"}
_CERTAIN |= dict.fromkeys(tables.SUFFIXES, "table")
_LIKELY = dict.fromkeys([".ttl", ".n3", ".owl", ".rdf", ".rdfs", ".skos"], "turtle")
_LIKELY |= {".jsonld": "jsonld", ".json": "jsonld", ".txt": "table", ".taxo": "table"}
_ROOTS = {"martif": "tbx", "tbx": "tbx", "LexicalResource": "lmf", "Ontology": "owlxml"}
_XML = re.compile(r"<(\?xml|!|[\w.:-]+\s|\w+>)")
_TURTLE = re.compile(r"^\s*(@prefix\s|@base\s|prefix\s+\S*:\s*<|<\w+:\S*>\s)", re.IGNORECASE | re.MULTILINE)


def sniff(data: bytes, name: PathLike) -> str:
    """An RDF syntax, or `owlxml`, `obo`, `tbx`, `lmf` or `table`."""
    ending = files.suffix(name)
    head = data[:8192].replace(b"\0", b"").decode("ascii", "ignore").lstrip()  # enough to see UTF-16 as well
    if not head:
        raise InputError(f"{name}: is empty. Export or download it again.")
    if ending in _CERTAIN:
        return _CERTAIN[ending]
    if _XML.match(head):
        return _xml_format(xmlfile.root_name(data, name) if "<!doctype html" not in head[:99].lower() else "html", name)
    if re.match(r"\{|\[\s*\{", head):
        return "jsonld"
    if re.match(r"(Prefix|Ontology)\s*\(|(Prefix|Ontology): ", head):
        raise InputError(f"{name}: is in OWL's functional or Manchester syntax. Save it as RDF/XML or Turtle.")
    if re.search(r"^(format-version:|\[Term\])", head, re.MULTILINE) and ending != ".ttl":
        return "obo"
    if _TURTLE.search(head):
        return "turtle"
    if ending not in _LIKELY:
        known = "SKOS or OWL (.ttl, .rdf, .owl, .nt, .jsonld), OBO, TBX, WN-LMF or a table (.csv, .tsv, .xlsx)"
        raise InputError(f"{name}: is in no known ontology format. Give {known}.")
    return _LIKELY[ending]


def _xml_format(root: str, name: PathLike) -> str:
    if root == "html":
        raise InputError(f"{name}: is a web page, not an ontology. Download the raw file.")
    if root == "graphml":
        raise InputError(f"{name}: GraphML is written but not read. Give the file that it was made from.")
    return _ROOTS.get(root, "rdfxml")
