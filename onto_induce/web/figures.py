"""Pictures of what `explore` finds, as SVG or as a page that also holds the table."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from onto_induce.analysis.explore.change import Change
from onto_induce.analysis.explore.collocates import Collocate, Collocates
from onto_induce.analysis.explore.concordance import Concordance
from onto_induce.analysis.explore.graph import Graph
from onto_induce.analysis.explore.maps import WordMap, scale
from onto_induce.analysis.explore.referential import COEFFICIENTS, Referential
from onto_induce.analysis.explore.trends import Trend, Trends
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.web import pages, svg
from onto_induce.web.svg import WIDTH, bar, line, shape, shorten, text

Result = Concordance | Collocates | Graph | Trends | WordMap | Sequence[Referential] | Sequence[Change]
_ROW = 24
_ARCS_DRAWN = 3  # of each node, the strongest


class Figure(NamedTuple):
    title: str
    note: str  # how to read it
    picture: Markup | None
    rows: Sequence[object]
    columns: Sequence[str]


def render(result: Result, ending: str, name: PathLike) -> bytes:
    if ending == ".graphml" and isinstance(result, Graph):
        return _graphml(result)
    figure = _figure(result)
    if ending in (".html", ".htm"):
        rows = [[getattr(row, column) for column in figure.columns] for row in figure.rows]
        return pages.render("figure.html", figure=figure, rows=rows).encode()
    if ending == ".svg" and figure.picture:
        return f"{figure.picture}\n".encode()
    endings = ".html" + ", .svg" * bool(figure.picture) + ", .graphml" * isinstance(result, Graph)
    raise InputError(f"{name}: this result cannot be written in that format. End the name in {endings}.")


def _graphml(graph: Graph) -> bytes:
    import networkx

    file = io.BytesIO()
    networkx.write_graphml(replace(graph, term=svg.clean(graph.term)).to_networkx(), file, named_key_ids=True)
    return file.getvalue()


def _figure(result: Result) -> Figure:
    match result:
        case Concordance():
            note = f"{len(result.lines):,} of {pages.plural(result.total, 'occurrence')}."
            return Figure(f"{result.term} in context", note, None, result.lines, ("left", "term", "right", "document"))
        case Collocates():
            return _collocates(result)
        case Graph():
            return _graph(result)
        case Trends():
            return _trends(result)
        case WordMap():
            return _word_map(result)
    if ranked := [row for row in result if isinstance(row, Referential)]:
        return _referential(ranked)
    return _changes([row for row in result if isinstance(row, Change)])


def _drawn(title: str, note: str, height: float, parts: list[Markup], rows: Sequence[object], columns: str) -> Figure:
    """The picture ends with the note, so that it can be read away from the page."""
    picture = svg.picture(title, height + 40, [*parts, text(20, height + 20, note, size=12, colour="soft")])
    return Figure(title, "", picture, rows, columns.split())


def _collocates(found: Collocates) -> Figure:
    """Bindi's synoptic view."""
    sides = [[c for c in found.collocates if c.side == side] for side in ("left", "right")]
    bits = [c.mutual_information for c in found.collocates] or [0.0]
    height, parts = 50 + _ROW * max(map(len, sides)), [text(WIDTH / 2, 20, found.term, "middle", 20, font_weight=700)]
    parts.append(line((WIDTH / 2, 40), (WIDTH / 2, height)))
    for direction, side in zip((-1, 1), sides, strict=True):
        for row, collocate in enumerate(sorted(side, key=lambda c: -c.mutual_information)):
            distance = 15 + 170 * (max(bits) - collocate.mutual_information) / (np.ptp(bits) or 1)
            parts += _collocate(collocate, direction, float(distance), 55 + row * _ROW)
    note = "The nearer the middle, the higher the mutual information. The bars show where a word stands, from -5 to +5."
    columns = "side word frequency mutual_information dispersion histogram phrase"
    return _drawn(f"Collocates of {found.term}", note, height, parts, found.collocates, columns)


def _collocate(collocate: Collocate, direction: int, distance: float, y: float) -> Iterator[Markup]:
    x, colour, edge = WIDTH / 2 + direction * distance, int(direction > 0), 20 if direction < 0 else WIDTH - 94
    tip = f"{collocate.frequency} times, {collocate.mutual_information:.1f} bits. {collocate.phrase}"
    yield line((WIDTH / 2, y), (x, y), colour=colour)
    yield shape("circle", colour=colour, cx=x, cy=y, r=float(min(9, 1.5 + np.log(collocate.frequency))), tip=tip)
    yield text(x + direction * 13, y, shorten(collocate.word, 22), "end" if direction < 0 else "start", tip=tip)
    for place, count in enumerate(collocate.histogram):
        height = 1 + 15 * count / max(collocate.histogram)
        yield bar(
            edge + 7 * place + 5 * (place > 4), y + 8 - height, 6, height, colour=colour, opacity=0.8 if count else 0.25
        )


def _graph(graph: Graph) -> Figure:
    words, frequency = [node.word for node in graph.nodes], np.array([node.frequency for node in graph.nodes], float)
    closeness, number = np.zeros((len(words), len(words))), {word: n for n, word in enumerate(words)}
    for arc in graph.arcs:
        a, b = number[arc.one], number[arc.other]
        closeness[a, b] = closeness[b, a] = arc.frequency / np.sqrt(frequency[a] * frequency[b])
    senses = np.array([node.sense for node in graph.nodes])
    distances = np.pad(1.2 - np.sqrt(closeness) + 0.5 * np.not_equal.outer(senses, senses), (0, 1), constant_values=0.8)
    height, labels = 200 + 75 * len(words) ** 0.5, [shorten(word, 30) for word in (*words, graph.term)]
    sizes = np.append(11 + 7 * np.sqrt(frequency / frequency.max(initial=1)), 22)
    plane = scale(distances * (1 - np.eye(len(distances))))[0] if words else np.zeros((1, 2))
    places = svg.apart(svg.fitted(plane, (90, 80), (WIDTH - 90, height - 20), False), labels, sizes, 50, height)
    colours = [graph.senses.index(node.sense) if node.sense else "soft" for node in graph.nodes]
    parts = [line(places[-1], place, 0.1, colour="soft") for place in places[:-1]]
    strongest = np.argsort(-closeness, axis=1, kind="stable")[:, :_ARCS_DRAWN].tolist()
    for a, b in sorted({(min(a, b), max(a, b)) for a, row in enumerate(strongest) for b in row if closeness[a, b]}):
        colour = colours[a] if colours[a] == colours[b] else "soft"
        parts.append(line(places[a], places[b], 0.3, colour=colour, stroke_width=0.5 + 4 * closeness[a, b]))
    for n, node in enumerate(graph.nodes):
        tip = f"{node.frequency} contexts, {node.information:.1f} bits"
        parts.append(text(places[n, 0], places[n, 1], labels[n], "middle", sizes[n], colour=colours[n], tip=tip))
    parts += [
        text(places[-1, 0], places[-1, 1], labels[-1], "middle", 22, font_weight=700),
        *svg.legend(graph.senses, 18),
    ]
    note = f"From {pages.plural(graph.contexts, 'context')}. A colour is a sense; thick lines share many contexts."
    return _drawn(
        f"The graph of {graph.term}", note, height, parts, graph.nodes, "word frequency information sense neighbours"
    )


def _trends(found: Trends) -> Figure:
    across = 1 if len(found.trends) < 3 else 2 if len(found.trends) < 9 else 3
    width, height, parts = (WIDTH - 20) / across, 110 + 120 / across, list[Markup]()
    for n, trend in enumerate(found.trends):
        parts += _trend(trend, found.periods, 20 + n % across * width, n // across * height, width - 25, height)
    note = "Uses in a million words. Each term has its own scale, and periods with no text are left out."
    columns = "term frequency first peak dispersion tfidf emergence"
    return _drawn("Terms over time", note, height * -(-len(found.trends) // across), parts, found.trends, columns)


def _trend(trend: Trend, periods: Sequence[str], x: float, y: float, width: float, height: float) -> Iterator[Markup]:
    floor, step, most = y + height - 26, width / len(periods), max(trend.rates)
    yield text(x, y + 20, shorten(trend.term, 24), size=14, font_weight=600)
    yield text(x + width, y + 20, f"peak {most:,.0f}", "end", 11, colour="soft")
    yield line((x, floor), (x + width, floor))
    for n in np.flatnonzero(trend.counts).tolist():
        tall, tip = max(1, (height - 62) * trend.rates[n] / most), f"{periods[n]}: {trend.counts[n]:,} uses"
        yield bar(x + n * step, floor - tall, 0.85 * step, tall, colour=0, tip=tip)
    for n, anchor, at in (
        (0, "start", x),
        (len(periods) // 2, "middle", x + (len(periods) // 2 + 0.5) * step),
        (-1, "end", x + width),
    ):
        if anchor != "middle" or len(periods) > 4:
            yield text(at, floor + 11, periods[n], anchor, 11, colour="soft")


def _referential(ranked: Sequence[Referential]) -> Figure:
    parts = [
        text(470 + 75 * n, 14 + 13 * k, word, "middle", 11, colour="soft")
        for n, name in enumerate(COEFFICIENTS)
        for k, word in enumerate(name.split("_"))
    ]
    for n, row in enumerate(ranked):
        y = 52 + n * _ROW
        parts += _scored(row.term, row.score, 180 * row.score, y)
        for k, rank in enumerate(row.ranks):
            parts.append(bar(435 + 75 * k, y - 10, 70, 20, colour=0, opacity=0.06 + 0.8 * rank**2, tip=f"{rank:.2f}"))
    note = "The score is the weighted mean of six ranks. A stronger cell is a higher rank."
    columns = " ".join(["term", "score", "contexts", *COEFFICIENTS])
    return _drawn("Referential expressions", note, 45 + _ROW * len(ranked), parts, ranked, columns)


def _scored(term: str, score: float, length: float, y: float) -> list[Markup]:
    label, value = text(200, y, shorten(term, 27), "end"), text(215 + length, y, f"{score:.2f}", size=11, colour="soft")
    return [label, bar(210, y - 7, length, 14, colour=0), value]


def _changes(changes: Sequence[Change]) -> Figure:
    most = max((row.change for row in changes), default=0) or 1
    parts = [text(430, 14, "before", size=11, colour="soft"), text(665, 14, "after", size=11, colour="soft")]
    for n, row in enumerate(changes):
        y = 38 + n * _ROW
        parts += _scored(row.term, row.change, 170 * row.change / most, y)
        for x, words, colour in ((430, row.words_before, 1), (665, row.words_after, 2)):
            parts.append(text(x, y, shorten(", ".join(words[:3]), 30), size=12, colour=colour))
    note = "0 means that the contexts of the two periods mix as by chance, and 1 that they keep wholly apart."
    columns = "term change before after words_before words_after"
    return _drawn("Change of meaning", note, 30 + _ROW * len(changes), parts, changes, columns)


def _word_map(found: WordMap) -> Figure:
    points, height = found.points, 330 + 45 * len(found.points) ** 0.5
    labels, sizes = [shorten(p.word, 30) for p in points], np.array([19 if p.kind == "term" else 12.5 for p in points])
    true = svg.fitted(np.array([(p.x, -p.y) for p in points]), (80, 80), (WIDTH - 80, height - 40))
    places, at = svg.apart(true - (0, 12), labels, sizes, 45, height, true), {p.word: n for n, p in enumerate(points)}
    groups = list(dict.fromkeys(point.group for point in points if point.group))
    colours = [groups.index(point.group) if point.group else "soft" for point in points]
    parts = [
        line(true[n], true[at[term]], 0.15, colour=colours[at[term]]) for n, p in enumerate(points) for term in p.terms
    ]
    for n, point in enumerate(points):
        parts.append(line(true[n], places[n], 0.6, colour=colours[n], stroke_dasharray="1 2"))
        parts.append(
            shape("circle", colour=colours[n], cx=true[n, 0], cy=true[n, 1], r=5 if point.kind == "term" else 2.2)
        )
    for n, point in enumerate(points):
        weight = 700 if point.kind == "term" else 400
        parts.append(
            text(places[n, 0], places[n, 1], labels[n], "middle", sizes[n], colour=colours[n], font_weight=weight)
        )
    note = f"Method: {found.method}, fit {found.fit:.2f}. A dot is a word's place. Lines join mates to terms."
    return _drawn(
        "Terms and their word mates",
        note,
        height,
        [*parts, *svg.legend(groups, 18)],
        points,
        "word kind x y group terms",
    )
