"""The few SVG shapes that figures are made of. All text is escaped, and colours follow the reader's scheme."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

WIDTH = 900
COLOURS = 8
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LIGHT = ("#0d6a66", "#b45309", "#5b4bb7", "#b23a62", "#1d6fb8", "#4d7c0f", "#8a5a44", "#a21caf")
_DARK = ("#6fcfc6", "#f0b060", "#b3a8f5", "#f08aab", "#7fbdf5", "#a5d46a", "#d6a98f", "#e99af0")


def _scheme(paper: str, ink: str, soft: str, colours: Sequence[str]) -> str:
    classes = "".join(f".figure .c{number}{{color:{colour}}}" for number, colour in enumerate(colours))
    return (
        f".figure{{color:{ink};background:{paper}}}.figure .soft{{color:{soft}}}.figure text{{stroke:{paper}}}{classes}"
    )


_STYLE = Markup(
    ".figure{font:13px system-ui,'Segoe UI',Helvetica,Arial,sans-serif;max-width:100%;height:auto}"
    ".figure text{fill:currentColor;stroke-width:3px;stroke-linejoin:round;paint-order:stroke}"
    ".figure rect,.figure circle,.figure polygon{fill:currentColor}"
    ".figure line,.figure polyline{stroke:currentColor;fill:none}"
    + _scheme("#fcfbf8", "#1e2526", "#5c6465", _LIGHT)
    + f"@media(prefers-color-scheme:dark){{{_scheme('#15191a', '#e7e6e0', '#a0a9a8', _DARK)}}}"
)


def clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def shape(name: str, content: str = "", colour: int | str | None = None, tip: str = "", **attributes: object) -> Markup:
    """An element. `colour` is the number of a series, or "soft"; `tip` shows when the pointer rests on it."""
    attributes |= {} if colour is None else {"class": colour if isinstance(colour, str) else f"c{colour % COLOURS}"}
    values = {key.replace("_", "-"): round(float(v), 2) if isinstance(v, float) else v for key, v in attributes.items()}
    written = Markup("").join(Markup(' {}="{}"').format(key, value) for key, value in values.items())
    title = Markup("<title>{}</title>").format(clean(tip)) if tip else ""
    inside = content if isinstance(content, Markup) else clean(content)
    return Markup("<{0}{1}>{2}{3}</{0}>").format(name, written, inside, title)


def text(x: float, y: float, content: str, anchor: str = "start", size: float = 13, **more: object) -> Markup:
    """Text whose middle is at height `y`."""
    return shape("text", content, x=float(x), y=y + 0.35 * size, text_anchor=anchor, font_size=size, **more)  # type: ignore[arg-type]


def line(start: Sequence[float], end: Sequence[float], opacity: float = 0.3, **more: object) -> Markup:
    ends = dict(zip(("x1", "y1", "x2", "y2"), map(float, (*start, *end)), strict=True))
    return shape("line", opacity=opacity, **ends, **more)  # type: ignore[arg-type]


def bar(x: float, y: float, width: float, height: float, **more: object) -> Markup:
    return shape("rect", x=float(x), y=float(y), width=float(width), height=float(height), **more)  # type: ignore[arg-type]


def shorten(content: str, most: int) -> str:
    return content if len(content) <= most else content[: most - 1] + "…"


def legend(names: Sequence[str], y: float) -> list[Markup]:
    parts, x = [], 20.0
    for number, name in enumerate(shorten(name, 24) for name in names):
        x, y = (20.0, y + 20) if x + 7.5 * len(name) > WIDTH - 30 else (x, y)
        parts += [bar(x, y - 5, 10, 10, colour=number), text(x + 15, y, name)]
        x += 40 + 7 * len(name)
    return parts


def picture(title: str, height: float, parts: Iterable[Markup]) -> Markup:
    content = Markup("\n").join([shape("title", title), shape("style", _STYLE), *parts])
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {WIDTH} {height:.0f}", "role": "img"}
    return shape("svg", content, "figure", width=WIDTH, height=round(height), **frame)


def fitted(points: NDArray, low: Sequence[float], high: Sequence[float], evenly: bool = True) -> NDArray[np.float64]:
    """The points, moved into the middle of a box; `evenly` keeps the two axes to one scale."""
    scales = np.subtract(high, low) / np.maximum(np.ptp(points, axis=0), 1e-9)
    middle = (points.max(axis=0) + points.min(axis=0)) / 2
    return (points - middle) * (scales.min() if evenly else scales) + np.add(low, high) / 2


def apart(
    points: NDArray, labels: Sequence[str], sizes: NDArray, top: float, bottom: float, dots: NDArray | None = None
) -> NDArray[np.float64]:
    """Places near the points at which labels of these font sizes cover neither each other nor the dots."""
    fixed = np.zeros((0, 2)) if dots is None else dots
    half = np.column_stack([0.3 * sizes * [len(label) for label in labels] + 4, 0.6 * sizes + 1])
    reach = half[:, None] + np.vstack([half, np.full(fixed.shape, 3)])
    places = points + np.random.default_rng(0).normal(0, 0.5, points.shape)
    for turn in range(600):
        offset = places[:, None] - np.vstack([places, fixed])
        depth = reach - np.abs(offset)
        covered = (depth > 0).all(axis=-1) & (np.eye(len(points), depth.shape[1]) == 0)
        covered[:, len(points) :] &= turn < 400  # in a crowd, the labels' legibility comes first
        if not covered.any():
            break
        sideways = depth[..., 0] < 2 * depth[..., 1]
        push = np.sign(offset) * (depth + 1) * np.stack([sideways, ~sideways], axis=-1) * covered[..., None]
        places = np.clip(places + 0.35 * push.sum(axis=1), half + np.array([8, top]), [WIDTH - 8, bottom] - half)
    return places
