"""The evaluation as one self-contained page."""

from collections.abc import Sequence

from markupsafe import Markup

from onto_induce.quality.scores import GROUPS, VERDICTS, Bin, Evaluation, is_rank, outcome
from onto_induce.web.pages import render, to_json


def render_evaluation(result: Evaluation) -> str:
    curve = result.precision_curve()
    links = [
        (link.child, link.parent, link.verdict, link.confidence, ", ".join(link.gold_parents), link.quote)
        for link in result.links
    ]
    data = {
        "links": links,
        "verdicts": {verdict: (outcome(verdict), meaning) for verdict, meaning in VERDICTS.items()},
        "missed": result.missed_links,
        "labels": result.wrong_labels,
    }
    return render(
        "evaluation.html",
        result=result,
        groups=GROUPS,
        meanings=VERDICTS,
        outcome=outcome,
        is_rank=is_rank,
        curve=curve,
        steps=_steps(curve),
        data=Markup(to_json(data)),
    )


def _steps(curve: Sequence[Bin]) -> dict[str, str]:
    """SVG paths in a square of 100. A threshold between two confidences keeps the same links as the higher one."""
    ends = [point.confidence for point in curve[1:]] + [0]

    def path(heights: list[float]) -> str:
        moves = (f"V{100 - 100 * height:.1f}H{100 * end:.1f}" for height, end in zip(heights, ends, strict=True))
        return f"M{100 * curve[0].confidence:.1f} {100 - 100 * heights[0]:.1f}" + "".join(moves)

    if not curve:
        return {}
    return {"precision": path([p.precision for p in curve]), "kept": path([p.links / curve[-1].links for p in curve])}
