"""`lexacq.tag`: text in, tagged text out."""

import os
import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Unpack

from lexacq.api.reading import Reader, TextOptions
from lexacq.api.tagger import Tagger
from lexacq.corpus import Source, corpus_files
from lexacq.corpus.written import Written
from lexacq.errors import InputError, StrPath
from lexacq.options import require_choice
from lexacq.seeds.readers import LexiconSource
from lexacq.storage.files import MISLEADING_SUFFIXES, atomic, check_output, paths_listed
from lexacq.storage.lexicons import lexicon_files
from lexacq.support import threads
from lexacq.support.progress import Progress, silent
from lexacq.tagging.model import Model, Tagging, Token
from lexacq.tagging.output import Format, Guesses, Passage, check_tags, format_sentence, words_of

_BATCH = 50_000  # tokens tagged at once


def tag(
    lexicon: LexiconSource | None = None,
    corpus: Source | None = None,
    *,
    model: StrPath | Tagger | None = None,
    input: Source | None = None,
    output: StrPath | None = None,
    format: Format = "conllu",
    confidence: bool = False,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    **options: Unpack[TextOptions],
) -> Iterator[list[Token]] | None:
    """Tag a text with a `model`, or with one that is trained now from `lexicon` and `corpus`.

    Args:
        model: A file that `train` wrote, or a `Tagger`.
        input: The text to tag, if it is not the corpus.
        output: A path, or "-" for standard output. With none, yield sentences of (word, tag).
        confidence: Whether each token also gets the chance that its tag is right.
        format: How `output` is laid out. The other arguments are as in `build`.

    Example:
        >>> sentences = list(lexacq.tag("lexicon.tsv", "raw.txt", input="story.txt"))
    """
    require_choice("--format", format, Format)
    reader = Reader(**options)
    corpus, input = paths_listed(corpus), paths_listed(input)
    if output is not None:
        if Path(output).suffix.lower() in MISLEADING_SUFFIXES:
            raise InputError("Tagged text is plain text.", "End it in .conllu or .txt.", output)
        texts = [*corpus_files(corpus or []), *corpus_files(input or [])]
        check_output(output, inputs=[model, *lexicon_files(lexicon), *texts], force=force)
    if model is not None and input is not None and lexicon is None and corpus is None:
        tagger = (model if isinstance(model, Tagger) else Tagger.load(model)).model
        passages = reader.written(input, reader.settings(tagger.tokenizer))
    elif model is None and lexicon is not None and corpus is not None:
        from lexacq.api.train import trained  # a saved model need not wait for the learners

        known = reader.lexicon(lexicon)
        passages = reader.written(corpus if input is None else input, reader.settings(known))
        if input is None and not _is_on_disk(corpus):
            corpus, passages = _twice(passages)
        tagger = trained(reader, known, corpus, jobs, progress)
    else:
        remedy = "`lexacq train` makes a model from a lexicon and a corpus."
        raise InputError("Give either --model and --input, or --lexicon and --corpus.", remedy)

    tagged = _tag_passages(tagger, passages, progress)
    if output is None:
        return (found.tokens(words, confidence) for _, words, found in tagged)
    check_tags(tagger.tags, format)
    with threads.limit(jobs), atomic(output) as file:
        for passage, words, (tags, confidences) in tagged:
            analyses = tagger.analyse(words, tags) if format == "conllu" else ()
            guesses = Guesses(tags, confidences if confidence else (), *analyses)
            file.write(format_sentence(passage, guesses, format, tagger.column))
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
            yield words_of(passage)

    def again() -> Iterator[Passage]:
        with spool, suppress(EOFError):
            spool.seek(0)
            while True:
                yield pickle.load(spool)

    return first(), again()


def _tag_passages(
    model: Model, passages: Iterable[Passage], progress: Progress
) -> Iterator[tuple[Passage, list[str], Tagging]]:
    done = 0
    for batch in _batches(passages):
        words = list(map(words_of, batch))
        yield from zip(batch, words, model.tag(words), strict=True)
        done += len(batch)
        progress("Tagging", done, None)
    if not done:
        remedy = "Give some running text, and use standard input for one option at most."
        raise InputError("--input holds no words.", remedy)


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.words if isinstance(passage, Written) else passage.rows)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    yield batch
