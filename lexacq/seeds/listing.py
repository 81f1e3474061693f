"""Gathering one file's entries, and telling the user briefly what was left out."""

import logging
from collections import defaultdict
from collections.abc import Iterable

from lexacq.errors import StrPath
from lexacq.lexicon import Entry, Lexicon, Origin
from lexacq.seeds.limits import require_few_tags
from lexacq.seeds.tag_cells import tag_of_name
from lexacq.support.wording import some

logger = logging.getLogger(__name__)

KEEP_A_GUESS = "To keep one as a seed, change its source to `seed`."


def report_guesses(path: StrPath, ignored: int, remedy: str) -> None:
    if ignored:
        guesses = "1 guess" if ignored == 1 else f"{ignored:,} guesses"
        logger.warning("%s: ignored %s. %s", path, guesses, remedy)


class Listing:
    """The entries of one file. A word that it lists twice has the tags of both."""

    def __init__(self, path: StrPath) -> None:
        self.path = path
        self.entries: dict[str, Entry] = {}
        self.untagged: list[str] = []
        self._categories: dict[str, None] = {}
        self.skipped: defaultdict[str, list[str]] = defaultdict(list)  # by the reason why

    def add(self, word: str, entry: Entry) -> None:
        earlier = self.entries.get(word)
        if not entry.tags:
            self.untagged.append(word)
        elif earlier is None or (earlier.source, entry.source) == ("inferred", "seed"):
            self.entries[word] = entry
        elif entry.source == "seed" and not set(entry.tags) <= set(earlier.tags):
            self.entries[word] = Entry(tuple(dict.fromkeys(earlier.tags + entry.tags)))
            require_few_tags(self.entries[word].tags, self.path)

    def category(self, name: str) -> str:
        """Return the tag for a category's name, and remember any spaces that the name holds."""
        self._categories[" ".join(name.split())] = None
        require_few_tags(self._categories, self.path)
        return tag_of_name(name)

    def add_categories(self, word: str, names: Iterable[str]) -> None:
        """Add a word by the names of its categories."""
        tags = (self.category(name) for name in names if name.strip())
        self.add(word, Entry(tuple(dict.fromkeys(tags))))

    def finish(self, *, lift_words: Iterable[str] = ()) -> Lexicon:
        untagged = [word for word in dict.fromkeys(self.untagged) if word not in self.entries]
        for reason, words in {"words with no tag": untagged, **self.skipped}.items():
            if words:
                logger.warning("%s: skipped %s: %s.", self.path, reason, some(dict.fromkeys(words)))
        spaced = tuple(name for name in self._categories if " " in name)
        origin = Origin(tuple(untagged), tuple(lift_words), spaced)
        return Lexicon(self.entries, origin=origin)
