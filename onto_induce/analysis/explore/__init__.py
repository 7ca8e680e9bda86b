"""Ways for a curator to look into a corpus, a module for each."""
