"""JSON-LD with a local copy in place of each remote context."""

import json
from typing import Any

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike

MAX_DEPTH = 200


def self_contained(data: bytes, name: PathLike, context: PathLike | None) -> bytes:
    document = _parse(data, name)
    holders = [holder for holder in _context_holders(document, name) if _addresses(holder["@context"])]
    if not holders:
        return data
    if context is None:
        raise InputError(
            f"{name}: needs the JSON-LD context {_addresses(holders[0]['@context'])[0]}, and nothing is fetched from "
            "the network. Download it, and give it with --context FILE to `convert` or `validate`."
        )
    copy = _parse(files.read_bytes(context), context)
    if not isinstance(copy, dict) or "@context" not in copy:
        raise InputError(f'{context}: is not a JSON-LD context. It needs the key "@context".')
    for holder in holders:
        parts = (_listed(copy["@context"] if isinstance(part, str) else part) for part in _listed(holder["@context"]))
        holder["@context"] = [entry for part in parts for entry in part]
    return json.dumps(document).encode()


def _parse(data: bytes, name: PathLike) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: is not JSON ({error.msg}). Repair it there.") from error
    except ValueError as error:
        raise InputError(f"{name}: is not JSON ({error}). Save it as JSON in UTF-8.") from error
    except RecursionError as error:
        raise _too_deep(name) from error


def _too_deep(name: PathLike) -> InputError:
    return InputError(f"{name}: nests JSON more than {MAX_DEPTH} deep. Save it as flattened JSON-LD.")


def _context_holders(document: Any, name: PathLike) -> list[dict[str, Any]]:
    holders, level = [], [document]
    for _ in range(MAX_DEPTH):
        holders += [node for node in level if isinstance(node, dict) and "@context" in node]
        inside = (node.values() if isinstance(node, dict) else _listed(node) for node in level)
        if not (level := [value for values in inside for value in values if isinstance(value, dict | list)]):
            return holders
    raise _too_deep(name)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _addresses(context: Any) -> list[str]:
    return [part for part in _listed(context) if isinstance(part, str)]
