"""Tokens, per-language data, the index and the encoder."""
