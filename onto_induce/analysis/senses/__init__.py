"""Word sense induction: whether a term has several meanings, which contexts have each, and how to tell them apart."""
