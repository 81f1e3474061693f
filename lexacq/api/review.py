"""`lexacq.review`: a lexicon and its text in, a page for checking the guesses out."""

import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from lexacq.annotation.contents import check_corpus, offline_contents
from lexacq.annotation.examples import in_one_cell
from lexacq.annotation.render import render_page
from lexacq.annotation.suggestions import illustrate
from lexacq.api.memory import require_memory
from lexacq.api.reading import Reader, TextOptions
from lexacq.corpus import Corpus, Source, corpus_files
from lexacq.errors import StrPath
from lexacq.exports import xlsx
from lexacq.lexicon import Lexicon
from lexacq.seeds.readers import LexiconSource
from lexacq.seeds.seed import seed_of
from lexacq.storage.files import atomic, check_output, check_suffix, paths_listed
from lexacq.storage.lexicons import lexicon_files
from lexacq.support import threads
from lexacq.support.progress import Progress, silent
from lexacq.support.wording import some

logger = logging.getLogger(__name__)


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

    If `output` ends in .xlsx, a review sheet is written instead, and the string is empty. The
    examples come from `corpus`. The other arguments are as in `build`.

    Example:
        >>> page = lexacq.review("lexicon.tsv", "raw.txt", output="review.html")
    """
    reader = Reader(**options)
    corpus = paths_listed(corpus)
    is_sheet = output is not None and Path(output).suffix.lower() == ".xlsx"
    if output is not None:
        check_suffix(output, is_workbook=is_sheet)
        check_output(output, inputs=[*lexicon_files(lexicon), *corpus_files(corpus)], force=force)
    name = Path(lexicon).name if isinstance(lexicon, str | os.PathLike) else "lexicon"
    loaded = reader.lexicon(lexicon)
    settings = reader.settings(loaded)
    with threads.limit(jobs):
        counted = reader.count(corpus, settings, progress)
        check_corpus(loaded, counted)
        if output is not None and is_sheet:
            _write_sheet(loaded, counted, output)
            return ""
        require_memory(counted, seed_of(loaded))
        page = render_page(offline_contents(loaded, counted, progress), name=name)
    if output is not None:
        with atomic(output) as file:
            file.write(page)
    return page


def _write_sheet(lexicon: Lexicon, corpus: Corpus, path: StrPath) -> None:
    kept = {word: entry for word, entry in lexicon.items() if not xlsx.obstacle(word, entry)}
    if unfit := [ascii(word) for word in lexicon if word not in kept]:
        logger.warning("Left out words that a sheet cannot hold: %s.", some(unfit))
    found = illustrate(corpus, dict.fromkeys(range(corpus.boundary), ""))
    with atomic(path, binary=True) as file:
        examples = {one.word: in_one_cell(one.examples) for one in found}
        xlsx.write(replace(lexicon, entries=kept), file, examples)
