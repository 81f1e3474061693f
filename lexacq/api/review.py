"""`lexacq.review`: a lexicon and its text in, a page for checking the guesses out."""

import os
from pathlib import Path
from typing import Unpack

from lexacq.annotation.render import review_page
from lexacq.api.reading import Reader, TextOptions
from lexacq.corpus import Source, corpus_files
from lexacq.errors import StrPath
from lexacq.seeds.readers import LexiconSource
from lexacq.storage.files import atomic, check_output, check_suffix, paths_listed
from lexacq.storage.lexicons import lexicon_files
from lexacq.support import threads
from lexacq.support.progress import Progress, silent


def review(
    lexicon: LexiconSource,
    corpus: Source,
    *,
    output: StrPath | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    **options: Unpack[TextOptions],
) -> str:
    """Return the review page of `lexicon` as HTML, and write it to `output` if that is given.

    The examples come from `corpus`. The other arguments are as in `build`.
    """
    reader = Reader(**options)
    corpus = paths_listed(corpus)
    if output is not None:
        check_suffix(output)
        check_output(output, inputs=[*lexicon_files(lexicon), *corpus_files(corpus)], force=force)
    name = Path(lexicon).name if isinstance(lexicon, str | os.PathLike) else "lexicon"
    loaded = reader.lexicon(lexicon)
    settings = reader.settings(loaded)
    with threads.limit(jobs):
        counted = reader.count(corpus, settings, progress)
        page = review_page(loaded, counted, name=name, progress=progress)
    if output is not None:
        with atomic(output) as file:
            file.write(page)
    return page
