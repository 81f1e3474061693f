"""The ids of sentences, which say where in the user's files each was found."""

from array import array
from bisect import bisect_right
from collections import Counter

# ASCII's record separator, which every tokenizer takes for a space. A reader puts one where a
# verse, row or other record begins.
RECORD = "\x1e"


class SentenceIds:
    """Gives a sentence's id from its number in the corpus, counting from 0.

    The third sentence of a plain file is `story.txt:3`. A record's first sentence is such as
    `MAT.usfm:MAT.5.3`, and its second `MAT.usfm:MAT.5.3:2`. No two are the same.
    """

    def __init__(self) -> None:
        self._text_starts, self._names = array("q"), list[str]()
        self._name_uses = Counter[str]()
        self._starts, self._records = array("q"), list[str]()
        # Files may repeat an id, so this holds how many sentences each record's id had before it.
        self._earlier, self._uses = array("q"), Counter[tuple[str, str]]()

    def begin_text(self, start: int, name: str) -> None:
        """Note that sentence number `start` is the first of the file called `name`."""
        self._name_uses[name] += 1
        repeats = self._name_uses[name]
        self._text_starts.append(start)
        self._names.append(name if repeats == 1 else f"{name}({repeats})")
        self.begin_record(start, "")

    def begin_record(self, start: int, record: str) -> None:
        self._starts.append(start)
        self._records.append(record)

    def __getitem__(self, number: int) -> str:
        run = bisect_right(self._starts, number) - 1
        if run < 0:
            return str(number + 1)
        for done in range(len(self._earlier), run + 1):
            if done:
                self._uses[self._place(done - 1)] += self._starts[done] - self._starts[done - 1]
            self._earlier.append(self._uses[self._place(done)])
        name, record = self._place(run)
        count = self._earlier[run] + number - self._starts[run] + 1
        parts = name, record, "" if record and count == 1 else str(count)
        # CoNLL-U allows no space in an id, and keeps the slash for parallel treebanks.
        return "_".join(":".join(filter(None, parts)).replace("/", " ").split())

    def _place(self, run: int) -> tuple[str, str]:
        text = bisect_right(self._text_starts, self._starts[run]) - 1
        return self._names[text], self._records[run]
