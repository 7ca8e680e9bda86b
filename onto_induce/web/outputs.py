"""Writes a workspace's thesaurus, ontology and report from its stored draft and its decisions."""

import logging
from dataclasses import replace

from onto_induce import formats
from onto_induce.formats import skos, syntaxes
from onto_induce.formats.building import in_bulk
from onto_induce.formats.nodes import Node, statements
from onto_induce.web.report import render_report
from onto_induce.workspace import Curated, Workspace, guard, revisions

_SHOWN = 10

logger = logging.getLogger(__name__)


def export(workspace: Workspace) -> Curated:
    """Replace all three outputs, unless one has been edited. Decisions can still be recorded meanwhile."""
    return export_nodes(workspace)[0]


@in_bulk()
def export_nodes(workspace: Workspace) -> tuple[Curated, list[Node]]:
    """`export`, which also gives what it wrote to the SKOS file."""
    with workspace.lock("outputs"):
        guard.check(workspace.folder)
        curated, extra = workspace.curated(), workspace.extra_triples()
        thesaurus = revisions.keep(workspace.cache, curated.thesaurus, extra)
        nodes = skos.nodes(thesaurus, list(statements(extra)))
        contents = {
            guard.THESAURUS: syntaxes.write(nodes, "turtle", skos.prefixes(thesaurus)),
            guard.ONTOLOGY: formats.dump(thesaurus, "owl", extra=extra),
            guard.REPORT: render_report(thesaurus, curated.suggestions).encode(),
        }
        guard.write(workspace.folder, contents)
    _report_stale(curated)
    if lost := workspace.orphaned_extra():
        logger.warning("extra.ttl has triples about concepts that are gone: %s. Update them.", ", ".join(lost))
    return replace(curated, thesaurus=thesaurus), nodes


def _report_stale(curated: Curated) -> None:
    """Rejections come last, as most have merely nothing left to reject."""
    stale = sorted(curated.stale, key=lambda found: found.decision.action == "reject")
    for decision, reason in stale[:_SHOWN]:
        level = logging.INFO if decision.action == "reject" else logging.WARNING
        logger.log(level, "decisions.tsv, step %d (%s) does not apply: %s", decision.step, decision, reason)
    if any(d.action != "reject" and "no longer yield" in reason for d, reason in stale):
        logger.warning("To bring such a concept back with its decisions, put its name in --keep-list (or in --terms).")
    if rest := stale[_SHOWN:]:
        steps = ", ".join(map(str, sorted({decision.step for decision, _ in rest})))
        logger.warning("%d more decisions do not apply, in steps %s. All stay in decisions.tsv.", len(rest), steps)
