"""Calls the analyses and assembles a draft thesaurus."""
