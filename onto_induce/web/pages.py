"""The templates and assets that every page shares."""

import json
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from onto_induce.wording import plural

STATIC = Path(__file__).parent / "static"
SHARED_SCRIPTS = ["dom.js", "outline.js", "tree.js", "browser.js", "picture.js"]
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def to_json(value: object) -> str:
    """JSON on one line, which cannot end a script element or open a comment in it."""
    return _encode(value).replace("<", "\\u003c")


def asset(name: str) -> Markup:
    return Markup((STATIC / name).read_text(encoding="utf-8"))


@cache
def environment() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(asset=asset, shared_scripts=SHARED_SCRIPTS)
    templates.filters.update(plural=plural, thousands="{:,}".format)
    return templates


def render(template: str, **values: object) -> str:
    """A template of `web/templates`, with every value escaped."""
    return environment().get_template(template).render(values)
