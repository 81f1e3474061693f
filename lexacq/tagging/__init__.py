"""A tagger: a lexicon in a linear chain, trained on raw text and on any tagged sentences."""
