"""The verb `evaluate`."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from onto_induce import files
from onto_induce.api.arguments import check_output, listed, load_titled
from onto_induce.errors import CheckFailed, InputError
from onto_induce.files import PathLike
from onto_induce.formats.building import in_bulk
from onto_induce.formats.loading import Source
from onto_induce.quality import evaluation
from onto_induce.quality.scores import MEASURES, Evaluation, is_rank
from onto_induce.quality.subset import branch

_STYLES = {".json": "json", ".html": "html", ".htm": "html"}


def evaluate(
    draft: Source,
    gold: Source,
    *,
    root: str | Iterable[str] = (),
    lang: str | Iterable[str] = (),
    output: PathLike | None = None,
    context: PathLike | None = None,
    dialect: str | None = None,
) -> Evaluation:
    """Score a thesaurus against a gold ontology. Each is a file, a workspace, an rdflib graph or a `Thesaurus`.

    `root` keeps only those branches of the gold, and `lang` only labels in those languages. `output` names a
    `.json` or `.html` file to write. `context` and `dialect` are as for `load`.
    """
    if output is not None:
        check_output(output, inputs=[draft, gold, context])
        if Path(output).suffix.lower() not in _STYLES:
            raise InputError(f"{output}: an evaluation is written as JSON or a page. End the name in .json or .html.")
    with in_bulk():
        ours, theirs = (load_titled(source, context, dialect) for source in (draft, gold))
        result = evaluation.evaluate(ours, branch(theirs, listed(root)), listed(lang))
    if output is not None:
        files.write_bytes(output, render(result, _STYLES[Path(output).suffix.lower()]).encode())
    return result


def render(result: Evaluation, style: str) -> str:
    """An evaluation as `json`, or as one self-contained `html` page."""
    if style == "json":
        return json.dumps(result.to_json(), ensure_ascii=False, indent=1) + "\n"
    from onto_induce.web.evaluation import render_evaluation

    return render_evaluation(result)


def read_floors(bounds: Iterable[str]) -> dict[str, float]:
    """Percentages by measure, from `edge_f1=30`, `edge_f1=0.3` or `30`, which stands for the first."""
    floors = {}
    for bound in bounds:
        name, _, number = bound.strip().rpartition("=")
        name = name.strip().lower().replace("-", "_") or "edge_f1"
        if name not in MEASURES or is_rank(name):
            known = ", ".join(measure for measure in MEASURES if not is_rank(measure))
            raise InputError(f"--fail-under {bound}: no measure of that name can have a floor. Use one of: {known}.")
        try:
            value = float(number.removesuffix("%").replace(",", "."))
        except ValueError:
            value = -1
        if not 0 <= value <= 100:
            raise InputError(f"--fail-under {bound}: the floor is a percentage, as in {name}=30.")
        floors[name] = round(100 * value, 6) if value <= 1 and not number.endswith("%") else value
    return floors


def check_floors(result: Evaluation, floors: Mapping[str, float]) -> None:
    """Raises `CheckFailed` if a measure is under its floor, or had nothing to count."""
    values = {name: result.measures[name].value for name in floors}
    missed = [
        f"{name} {'could not be measured, so it is' if value is None else f'is {value:g}%,'} under {floors[name]:g}%"
        for name, value in values.items()
        if (value or 0) < floors[name]
    ]
    if missed:
        raise CheckFailed("; ".join(missed) + ".")
