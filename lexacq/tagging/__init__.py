"""A tagger: a lexicon, and a hidden Markov model trained on raw text."""
