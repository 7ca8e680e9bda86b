"""The data categories that the reader and the writer share.

TBX-Basic has none for a broader concept or a concept's IRI, so these are written as pointers: an external cross
reference whose text starts with its role. Its target must be a web address, so for any other IRI the pointer is a
note, `role <IRI>`. A note right after a pointer holds its confidence and evidence.
"""

GENERIC, LOOSE, RELATED = "superordinateConceptGeneric", "relatedConceptBroader", "relatedConcept"
ARCHIVED = "archiveElement"

OWN_IRI = "concept IRI"
ROLES = {GENERIC: "kind of", LOOSE: "broader concept", RELATED: "related concept"}
RETIRED = "This concept is deprecated."
