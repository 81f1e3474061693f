"""Signs in a vocabulary that the text was not cut as its orthography intends."""

import logging
import re
from collections import Counter

from lexacq.corpus.clitics import MARKS, find_mark
from lexacq.corpus.corpus import Corpus
from lexacq.support.spelling import fold

_WORDS_SEEN = 5000  # the most frequent, which show any habit of the orthography
_FEWEST_HOSTS = 10  # a clitic leans on many words, and half of a compound on few
_JOINED_SHARE = 0.015  # of the tokens; English 's is well below it, and Welsh well above
_FORMS_SHOWN = 8
_TWO_PARTS = re.compile(rf"(\w+?)([{re.escape(MARKS)}])(\w+)")

logger = logging.getLogger(__name__)


def advise(corpus: Corpus) -> None:
    """Give notice of marks that the Unicode tokenizer may have misjudged."""
    frequent = dict(zip(corpus.words, corpus.counts[:_WORDS_SEEN].tolist(), strict=False))
    _report_loose_okinas(frequent)
    _report_joined_clitics(frequent, int(corpus.counts.sum()))


def _report_loose_okinas(counts: dict[str, int]) -> None:
    """Say so if ‘ is frequent and seldom closed: then it is a letter, and words are losing it."""
    opened, closed = counts.get("‘", 0), counts.get("’", 0) + counts.get("'", 0)
    if opened > 3 * closed + 20:  # more than careless quoting explains
        logger.warning(
            f"‘ was cut from the start of {opened:,} words as a quotation mark, but is seldom "
            'closed. If it is a letter, give --word-chars "‘", or list those words in the seed.'
        )


def _report_joined_clitics(counts: dict[str, int], tokens: int) -> None:
    """Name the forms, such as tal- and 'r, that are joined to many different words."""
    hosts: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for word in filter(find_mark, counts):
        if parts := _TWO_PARTS.fullmatch(fold(word)):
            left, mark, right = parts.groups()
            form, host = (mark + right, left) if len(right) < len(left) else (left + mark, right)
            if host in counts:
                hosts[form] += 1
                uses[form] += counts[word]
    forms = [form for form, _ in uses.most_common() if hosts[form] >= _FEWEST_HOSTS]
    if sum(uses[form] for form in forms) > _JOINED_SHARE * tokens:
        logger.info(
            f"Many words are joined to {', '.join(forms[:_FORMS_SHOWN])}. "
            "If such a form is a word of its own, list it in the seed, and it will be cut off."
        )
