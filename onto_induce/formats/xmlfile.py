"""XML from strangers: its own entities are expanded within bounds, and nothing outside the file is fetched."""

from typing import Any

from onto_induce.errors import InputError
from onto_induce.files import PathLike

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def parse(data: bytes, name: PathLike) -> Any:
    """The root element."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg or "entity reference loop" in error.msg:
            raise InputError(f"{name}: its XML entities expand without bound. Remove the nested entities.") from error
        raise InputError(f"{name}, line {error.lineno}: bad XML ({error.msg}). Repair it there.") from error


def plain(data: bytes, name: PathLike) -> bytes:
    """The same document, known to be whole, in UTF-8 and with no entities left."""
    from lxml import etree

    return bytes(etree.tostring(parse(data, name), encoding="utf-8"))
