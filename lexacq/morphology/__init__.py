"""Lemmas and morphological features. `learning` finds them, and `analyser` gives them to tokens."""
