"""`lexacq.save`: a lexicon to its files."""

from lexacq.errors import StrPath
from lexacq.lexicon import Lexicon
from lexacq.seeds.readers import LexiconSource, load
from lexacq.storage import lexicons


def save(lexicon: LexiconSource, path: StrPath, *, force: bool = False) -> None:
    """Write a lexicon as `build` does, with its run record beside it, for `load` to read.

    Args:
        lexicon: A `Lexicon`, or anything else that `load` takes.
        path: The tab-separated file to write.
        force: Replace that file even if it may hold someone's edits.

    Example:
        >>> lexacq.save({"run": "NOUN VERB"}, "words.tsv")
    """
    lexicons.check_lexicon_output(path, inputs=lexicons.lexicon_files(lexicon), force=force)
    lexicons.save(lexicon if isinstance(lexicon, Lexicon) else load(lexicon), path)
