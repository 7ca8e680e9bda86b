"""Plain functions from an index to scored findings, a module per method. No I/O and no printing."""
