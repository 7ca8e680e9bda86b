"""The occurrences of one term, and what surrounds them: words, set phrases and embeddings."""

from onto_induce.analysis.contexts.bags import Bag, phrase_bag, word_bag
from onto_induce.analysis.contexts.occurrences import Contexts, Passage, contexts_of, evenly

__all__ = ["Bag", "Contexts", "Passage", "contexts_of", "evenly", "phrase_bag", "word_bag"]
