"""Topic signatures (Cuadros 2006): the weighted words that surround a sense, and what they can decide."""
