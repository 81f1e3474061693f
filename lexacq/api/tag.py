"""`lexacq.tag`: a lexicon and raw text in, tagged text out."""

import os
import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Unpack

from lexacq.api.reading import Reader, TextOptions
from lexacq.corpus import Source, corpus_files
from lexacq.errors import InputError, StrPath
from lexacq.options import require_choice
from lexacq.seeds.readers import LexiconSource
from lexacq.storage.files import MISLEADING_SUFFIXES, atomic, check_output, paths_listed
from lexacq.storage.lexicons import lexicon_files
from lexacq.support import threads
from lexacq.support.progress import Progress, silent
from lexacq.tagging.model import Model, train
from lexacq.tagging.output import Format, Passage, check_tags, format_sentences, tokens_of

_BATCH = 50_000  # tokens tagged at once


def tag(
    lexicon: LexiconSource,
    corpus: Source,
    *,
    input: Source | None = None,
    output: StrPath | None = None,
    format: Format = "conllu",
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    **options: Unpack[TextOptions],
) -> Iterator[list[tuple[str, str]]] | None:
    """Train a tagger on the raw `corpus`, held to the tag sets of `lexicon`, and tag a text.

    Args:
        input: The text to tag, if it is not the corpus.
        output: A path, or "-" for standard output. With none, yield sentences of (word, tag).
        format: How `output` is laid out. The other arguments are as in `build`.

    Example:
        >>> sentences = list(lexacq.tag("lexicon.tsv", "raw.txt", input="story.txt"))
    """
    require_choice("--format", format, Format)
    reader = Reader(**options)
    corpus, input = paths_listed(corpus), paths_listed(input)
    inputs = [*lexicon_files(lexicon), *corpus_files(corpus), *corpus_files(input or [])]
    if output is not None:
        if Path(output).suffix.lower() in MISLEADING_SUFFIXES:
            raise InputError("Tagged text is plain text.", "End it in .conllu or .txt.", output)
        check_output(output, inputs=inputs, force=force)
    known = reader.lexicon(lexicon)
    check_tags(known.tags, format)
    settings = reader.settings(known)
    passages = reader.passages(corpus if input is None else input, settings)
    if input is None and not _is_on_disk(corpus):
        corpus, passages = _twice(passages)
    with threads.limit(jobs):
        text = reader.count(corpus, settings, progress)
        model = train(known, text, progress=progress)

    tagged = _tag_passages(model, passages, progress)
    if output is None:
        return (list(zip(tokens_of(passage), tags, strict=True)) for passage, tags in tagged)
    with atomic(output) as file:
        file.writelines(format_sentences(tagged, format))
    return None


def _is_on_disk(source: Source) -> bool:
    items = source if isinstance(source, list | tuple) else [source]
    return all(
        isinstance(item, str | os.PathLike) and (Path(item).is_file() or Path(item).is_dir())
        for item in items
    )


def _twice(passages: Iterable[Passage]) -> tuple[Iterator[list[str]], Iterator[Passage]]:
    """Read a pipe or an iterator twice: for its tokens, and then again from a temporary file."""
    spool = TemporaryFile()  # noqa: SIM115

    def first() -> Iterator[list[str]]:
        for passage in passages:
            pickle.dump(passage, spool)
            yield tokens_of(passage)

    def again() -> Iterator[Passage]:
        with spool, suppress(EOFError):
            spool.seek(0)
            while True:
                yield pickle.load(spool)

    return first(), again()


def _tag_passages(
    model: Model, passages: Iterable[Passage], progress: Progress
) -> Iterator[tuple[Passage, Sequence[str]]]:
    done = 0
    for batch in _batches(passages):
        tags = model.tag([tokens_of(passage) for passage in batch])
        yield from zip(batch, tags, strict=True)
        done += len(batch)
        progress("Tagging", done, None)
    if not done:
        remedy = "Give some running text, and use standard input for one option at most."
        raise InputError("--input holds no words.", remedy)


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage if isinstance(passage, list) else passage.rows)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    yield batch
