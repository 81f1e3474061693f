"""`lexacq.annotate`: tag words in a browser, while the lexicon follows each decision."""

import logging
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Unpack
from zipfile import ZipFile

import numpy as np

from lexacq.annotation.lease import leasing
from lexacq.annotation.render import render_page
from lexacq.annotation.server import make_app, serve
from lexacq.annotation.sitting import Sitting
from lexacq.annotation.tagsets import TagSource, read_tags
from lexacq.api.build import Builder
from lexacq.api.export import export
from lexacq.api.reading import Reader, SeedOptions
from lexacq.corpus import Source
from lexacq.errors import InputError, StrPath
from lexacq.exports import FORMATS
from lexacq.features.text import Text
from lexacq.lexicon import Lexicon
from lexacq.seeds import in_memory
from lexacq.seeds.decision_files import append_decisions
from lexacq.seeds.merging import SeedSource
from lexacq.seeds.seed import seed_of
from lexacq.storage.files import check_output, checksum, is_stream, paths_listed, target_of
from lexacq.storage.lexicons import check_lexicon_output, lexicon_files, save
from lexacq.storage.run_record import read_record
from lexacq.support import threads
from lexacq.support.progress import Progress, silent

_SUFFIXES = {
    "apertium": ".dix",
    "json": ".json",
    "lift": ".lift",
    "toolbox": ".db",
    "xlsx": ".xlsx",
}


def print_address(address: str) -> None:
    print(f"Annotating at {address}\nPress Ctrl-C here when you have finished.", flush=True)


def annotate(
    corpus: Source,
    seed: SeedSource | None = None,
    *,
    decisions: StrPath = "decisions.tsv",
    output: StrPath = "lexicon.tsv",
    tags: TagSource | None = None,
    by: str = "",
    browser: bool = True,
    port: int | None = None,
    clusters: int | None = None,
    tree: StrPath | None = None,
    closed_tags: str | Iterable[str] = (),
    encoder: StrPath | None = None,
    force: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
    started: Callable[[str], None] = print_address,
    **options: Unpack[SeedOptions],
) -> Lexicon:
    """Serve a page for tagging words until Ctrl-C, and return the `Lexicon` that they give.

    It is the lexicon that `build(corpus, [*seed, decisions])` gives, or an empty one if no word
    has been tagged.

    Args:
        seed: What is known already, if anything.
        decisions: The log that each decision is added to. An earlier sitting's is carried on.
        output: Where the lexicon is written, as you go and on leaving.
        tags: Your own tags: a list, a mapping to what each means, or a file with a tag and its
            meaning on each line. The default is the seed's tags, or else the universal ones.
        by: The reviewer's name or initials.
        browser, port: Whether to open the page, and its port if a free one will not do.
        started: Called with the page's address, which by default is printed.
            The other arguments are as in `build`.

    Example:
        >>> lexicon = lexacq.annotate("raw.txt", tags=["N", "V", "ADJ"])  # doctest: +SKIP
    """
    builder = Builder(
        corpus,
        Reader(**options),
        clusters=clusters,
        tree=tree,
        closed_tags=closed_tags,
        encoder=encoder,
    )
    log, output, own_tags = Path(decisions), Path(output), read_tags(tags, builder.reader.encoding)
    given = [] if seed is None else in_memory.sources(paths_listed(seed))
    sources = [*given, log]
    files = builder.files(sources)
    if stream := next(filter(is_stream, [*files["seed"], output]), None):
        raise InputError("This must be a file, as it is used again and again.", path=stream)
    if target_of(log) in map(target_of, lexicon_files(output)):
        raise InputError("This is the file of decisions.", "Choose another --output.", output)
    if not log.exists():
        check_output(log)

    # A large seed is read once. Only the last build, on leaving, reads every file again.
    base = [builder.reader.seed(given, allow_empty=True)] if given else []

    def build(report: Progress, parts: SeedSource = (*base, log)) -> tuple[Lexicon, Text]:
        with threads.limit(jobs):
            known = builder.reader.seed(parts, allow_empty=True)
            text = builder.text(known, report)
            if not known:
                if encoder is not None:  # now, so that the first word tagged does not wait for it
                    text.part(np.arange(1)).text.features().block("encoder")
                return Lexicon({}, origin=known.origin), text
            return builder.lexicon(known, sources, report), text

    def write(lexicon: Lexicon) -> None:
        if lexicon:
            save(lexicon, output)
        else:
            _remove_outdated(output, files["seed"])

    with leasing(log, port) as lease:
        check_lexicon_output(output, inputs=chain(*files.values()), force=force)
        append_decisions(log, ())
        with threads.limit(jobs):
            sitting = Sitting(
                build,
                log,
                write,
                name=output.name,
                tags=own_tags,
                history=lease.memo.history,
                progress=progress,
            )
        formats = [[name, row.takes_lang] for name, row in FORMATS.items()]
        contents = sitting.contents | {"by": by, "formats": formats}
        page = render_page(contents, name=output.name, live=True)

        def finished(lexicon: Lexicon) -> Lexicon:
            return builder.with_examples(lexicon, seed_of(lexicon))

        def exporter(lexicon: Lexicon, format: str, lang: str) -> tuple[str, bytes, str]:
            return _export(finished(lexicon), output.stem, format, lang)

        app = make_app(sitting, page, exporter, port=lease.memo.port, key=lease.memo.key)

        def begin() -> None:
            started(lease.address)
            if browser:  # some browsers do not return until they are closed
                threading.Thread(target=webbrowser.open, args=[lease.address], daemon=True).start()

        fitting = threading.Thread(target=sitting.keep_fitting, args=[lease.remember], daemon=True)
        with _without_notices(), threads.limit(jobs):
            fitting.start()
            serve(app, lease.listener, started=begin, closing=sitting.close)
            fitting.join()
        lexicon, _ = build(silent, sources)
        write(lexicon := finished(lexicon) if lexicon else lexicon)
    return lexicon


def _remove_outdated(output: Path, seeds: list[Path]) -> None:
    """Remove a lexicon that was built from `seeds`, now that they tag no word. An edit stays."""
    stored = read_record(output) if output.is_file() else None
    if stored and stored.record and stored.lexicon_sha256 == checksum(output):
        built_from = [one.name for one in stored.record.inputs if one.role == "seed"]
        if built_from == [path.name for path in seeds if path.is_file()]:
            for path in lexicon_files(output):
                target_of(path).unlink(missing_ok=True)


@contextmanager
def _without_notices() -> Iterator[None]:
    """Each refit would give a build's notices again. The last, on leaving, still does."""
    logger = logging.getLogger("lexacq")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        logger.setLevel(level)


def _export(lexicon: Lexicon, stem: str, format: str, lang: str) -> tuple[str, bytes, str]:
    """Export to a file's name, its bytes and a remark. Several files come as one zip."""
    if format not in FORMATS:
        raise InputError(f"There is no format called {format!r}.")
    suffix, *_ = FORMATS[format].suffixes or [_SUFFIXES.get(format, ".txt")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{stem}-{format}{suffix}")
        done = export(lexicon, format=format, output=path, lang=lang or None)
        written = sorted(Path(folder).glob("[!.]*"))
        if len(written) > 1:
            with ZipFile(path := path.with_suffix(".zip"), "w") as archive:
                for file in written:
                    archive.write(file, file.name)
        reasons = (
            f"Left out {len(words):,}, because {why}." for why, words in done.left_out.items()
        )
        return path.name, path.read_bytes(), " ".join(reasons)
