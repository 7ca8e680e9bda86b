"""Broader links between terms: a module for each source of evidence, and `links` to combine them."""
