"""A static linked-data site: what goes in it, where each IRI lives, and how it is written."""
