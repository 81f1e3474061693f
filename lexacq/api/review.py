"""`lexacq.review`: a lexicon and its text in, a page for checking the guesses out."""

import os
from pathlib import Path

from lexacq.annotation.render import review_page
from lexacq.corpus import Source, corpus_files, lexicon_tokenizer, read_corpus
from lexacq.errors import StrPath
from lexacq.options import TokenizerKind
from lexacq.seeds.readers import LexiconSource
from lexacq.seeds.stored import lexicon_files, load
from lexacq.storage.files import atomic, check_output, check_suffix, paths_listed
from lexacq.support import threads
from lexacq.support.progress import Progress, silent


def review(
    lexicon: LexiconSource,
    corpus: Source,
    *,
    output: StrPath | None = None,
    tokenizer: TokenizerKind | None = None,
    word_chars: str = "",
    encoding: str | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
) -> str:
    """Return the review page of `lexicon` as HTML, and write it to `output` if that is given."""
    corpus = paths_listed(corpus)
    if output is not None:
        check_suffix(output)
        check_output(output, inputs=[*lexicon_files(lexicon), *corpus_files(corpus)], force=force)
    name = Path(lexicon).name if isinstance(lexicon, str | os.PathLike) else "lexicon"
    loaded = load(lexicon, encoding=encoding)
    settings = lexicon_tokenizer(loaded, tokenizer, word_chars)
    with threads.limit(jobs):
        counted = read_corpus(corpus, tokenizer=settings, encoding=encoding, progress=progress)
        page = review_page(loaded, counted, name=name, progress=progress)
    if output is not None:
        with atomic(output) as file:
            file.write(page)
    return page
