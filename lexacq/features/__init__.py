"""The one description of words, and kernel ridge regression over it. No tag is looked at.

To add a source of evidence, write a module with a function from `Vocabulary` to named blocks,
and give it a row in `sources.SOURCES`.
"""
