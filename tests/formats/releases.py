"""An invented SNOMED CT release in the real RF2 format."""

import zipfile

US, GB = 900000000000509007, 900000000000508004
FULL_NAME, SYNONYM, DEFINITION = 900000000000003001, 900000000000013009, 900000000000550004
PREFERRED, ACCEPTABLE, IS_A = 900000000000548007, 900000000000549004, 116680003
MODULE, INFERRED = 900000000000207008, 900000000000011006
TEXT_COLUMNS = "conceptId languageCode typeId term caseSignificanceId"
LINK_COLUMNS = "sourceId destinationId relationshipGroup typeId characteristicTypeId modifierId"
FILES = {
    "concepts": ("Terminology/sct2_Concept_{}", "definitionStatusId"),
    "descriptions": ("Terminology/sct2_Description_{}-en", TEXT_COLUMNS),
    "definitions": ("Terminology/sct2_TextDefinition_{}-en", TEXT_COLUMNS),
    "links": ("Terminology/sct2_Relationship_{}", LINK_COLUMNS),
    "stated": ("Terminology/sct2_StatedRelationship_{}", LINK_COLUMNS),
    "values": ("Terminology/sct2_RelationshipConcreteValues_{}", LINK_COLUMNS.replace("destinationId", "value")),
    "language": ("Refset/Language/der2_cRefset_Language{}-en", "refsetId referencedComponentId acceptabilityId"),
}


def row(identifier, *values, active=1, date=20240101):
    return "\t".join(map(str, (identifier, date, active, MODULE, *values))) + "\r\n"


def concept(identifier, **state):
    return row(identifier, 900000000000074008, **state)


def description(identifier, owner, kind, term, lang="en", **state):
    return row(identifier, owner, lang, kind, term, 900000000000448009, **state)


def link(identifier, child, parent, kind=IS_A, **state):
    return row(identifier, child, parent, 0, kind, INFERRED, 900000000000451002, **state)


def membership(text, refset, acceptability, **state):
    return row(f"{text:08x}-0000-5000-8000-{refset % 10**12:012}", refset, text, acceptability, **state)


def write_release(folder, view="Snapshot", **rows):
    for content, lines in rows.items():
        name, columns = FILES[content]
        path = folder / view / f"{name.format(view)}_INT_20250101.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            file.write("\t".join(f"id effectiveTime active moduleId {columns}".split()) + "\r\n")
            file.writelines(lines)
    return folder


def zipped(folder):
    with zipfile.ZipFile(path := folder.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for file in sorted(folder.rglob("*.txt")):
            archive.write(file, file.relative_to(folder.parent))
    return path
