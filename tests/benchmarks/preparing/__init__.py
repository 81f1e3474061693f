"""The parts of prepare_corpora.py: sources, the means to read them, conversions and recipes."""
