"""What XML can hold."""

import re

from lexacq.lexicon import Entry

# XML 1.0 forbids most of these even when escaped, and its parsers rewrite tabs and line ends.
UNWRITABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def obstacle(word: str, entry: Entry) -> str | None:
    if UNWRITABLE.search(word + entry.lemma + "".join(entry.tags)):
        return "XML cannot hold control characters"
    return None
