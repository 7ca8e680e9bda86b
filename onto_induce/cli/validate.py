"""`onto-induce validate`"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from onto_induce.cli.options import Context, Format, ListFormat
from onto_induce.cli.output import print_records, records
from onto_induce.errors import CheckFailed
from onto_induce.wording import plural, printable

if TYPE_CHECKING:
    from onto_induce.quality.findings import Finding, Report

COLUMNS = ("severity", "check", "name", "focus", "values", "message")
EXAMPLES = 10


def command(
    file: Annotated[str, Argument(metavar="FILE", help="A thesaurus or ontology in any format, or a workspace.")],
    shapes: Annotated[list[Path] | None, Option(metavar="FILE", help="More SHACL shapes. May be repeated.")] = None,
    report: Annotated[Path | None, Option(metavar="FILE", help="Write the standard SHACL report here.")] = None,
    reason: Annotated[bool, Option("--reason", help="Also run the HermiT reasoner. Needs Java.")] = False,
    strict: Annotated[bool, Option("--strict", help="Fail on warnings too.")] = False,
    every: Annotated[bool, Option("--all", help=f"Show every finding, not {EXAMPLES} of each kind.")] = False,
    context: Context = None,
    style: ListFormat = Format.table,
) -> None:
    """Check a thesaurus against the SKOS integrity conditions and for common mistakes."""
    from onto_induce.api.validate import validate

    found = validate(file, shapes=shapes or (), reason=reason, context=context, report=report)
    if style is Format.table:
        print(*describe(found, limit=None if every else EXAMPLES), verdict(found), sep="\n")
    else:
        print_records(records(found.findings, COLUMNS), COLUMNS, style)
    if not found.conforms:
        raise CheckFailed(f"{file} does not conform: {plural(len(found.violations), 'violation')}.")
    if strict and found.warnings:
        raise CheckFailed(f"{file} has {plural(len(found.warnings), 'warning')}, and --strict allows none.")


def verdict(report: "Report") -> str:
    counts = zip(
        (report.concepts, len(report.violations), len(report.warnings)),
        ("concept", "violation", "warning"),
        strict=True,
    )
    return f"{'Conforms' if report.conforms else 'Does not conform'}: {', '.join(plural(*pair) for pair in counts)}."


def describe(report: "Report", limit: int | None = EXAMPLES) -> Iterator[str]:
    """A paragraph for each check that found something."""
    for (severity, check), group in groupby(report.findings, lambda finding: (finding.severity, finding.check)):
        findings = list(group)
        messages = {finding.message for finding in findings}
        heading = f"{severity.capitalize()} {check}, {plural(len(findings), findings[0].unit)}."
        yield printable(f"{heading} {findings[0].message}" if len(messages) == 1 else heading)
        yield from (printable(f"  {_line(finding, len(messages) > 1)}") for finding in findings[:limit])
        if limit is not None and len(findings) > limit:
            yield f"  and {len(findings) - limit:,} more (--all shows them)"
        yield ""


def _line(finding: "Finding", with_message: bool) -> str:
    iri = f" <{finding.focus}>" if finding.focus not in ("", finding.name) else ""
    values = f": {', '.join(finding.values)}" if finding.values else ""
    return finding.name + iri + values + (f" ({finding.message})" if with_message else "")
