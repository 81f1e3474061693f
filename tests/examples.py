"""Lexicons to write and read back."""

from unicodedata import normalize

from hypothesis import strategies as st

from lexacq import Entry, Lexicon
from lexacq.options import TokenizerSettings
from lexacq.record import CurvePoint, Hypothesis, Input, Quality, RunRecord, Settings
from lexacq.seeds.seed import lexicon_of

POINT = CurvePoint(3, 0.25, 0.5)
RECORD = RunRecord(
    lexacq_version="0.1.0",
    settings=Settings(TokenizerSettings("whitespace", "·", ("il-",)), 200, "tree", "auto"),
    inputs=(Input("seed", "k\udcebr.tsv", "0" * 64),),
    hypothesis=Hypothesis("three groups", POINT, (POINT,), 1.5, 0.05, True, "It is random."),
    refined=True,
    quality=Quality(0.75, 0.7, 0.8),
)
BUILT = Lexicon(
    {
        "dem": Entry(("VERB",), "seed", 9, 1.0, {"VERB": 1.0}, "00"),
        "kër": Entry(("ADV",), "inferred", 7, 0.5, {"ADV": 0.625, "NOUN": 0.25}, "10"),
        "=ka": Entry(("NOUN", "VERB"), "inferred", 5, 0.25, {"NOUN": 0.5, "VERB": 0.5}, "11"),
        "1-2": Entry(("NUM",), "inferred", 2, 0.75, {"NUM": 0.75, "X": 0.125}, "011"),
        "007": Entry(("NUM",), "inferred", 1, 0.75, {"NUM": 1.0}, "011"),
    },
    RECORD,
)

_AWKWARD = ["word", "tags", "=ka", "-ni", "007", '"', '""""', ",", "#", "<a>&amp;", "\\lx", "a|b"]
# Not st.text, which also draws the strings in our source, and so changes whenever that does.
_LETTERS = st.lists(st.characters(categories=["L", "M", "N", "P", "S"]), min_size=1, max_size=6)
words = st.sampled_from(_AWKWARD) | _LETTERS.map(lambda drawn: normalize("NFC", "".join(drawn)))
tags = st.sampled_from(
    ["NOUN", "n.masc", "PRP$", ",", '"', "=", "A=B", "A|B", "S/NP", "ñ", "n", "N"]
)
chances = st.integers(0, 1000).map(lambda n: n / 1000)


@st.composite
def entries(draw):
    shares = draw(st.dictionaries(tags, chances, min_size=1, max_size=4))
    chosen = tuple(shares)[: draw(st.integers(1, len(shares)))]
    count = draw(st.integers(0, 10**9))
    cluster = draw(st.sampled_from(["", "00", "010", "011", "1"]))
    if draw(st.booleans()):
        return Entry(chosen, "seed", count, 1.0, {tag: shares[tag] for tag in chosen}, cluster)
    return Entry(chosen, "inferred", count, draw(chances), shares, cluster)


lexicons = st.dictionaries(words, entries(), min_size=1, max_size=6).map(Lexicon)


def tags_of(lexicon):
    return {word: sorted(entry.tags) for word, entry in lexicon.items()}


def guessed(seed, words=("cat", "sing")):
    """What a build from `seed` might give: each of the other `words` is guessed to be a noun."""
    entries = dict.fromkeys(words, Entry(("NOUN",), "inferred", 1, 0.5, {"NOUN": 0.75, "X": 0.25}))
    for word, said in seed.items():
        shares = dict.fromkeys(said.tags, 1 / len(said.tags))
        entries[word] = Entry(said.tags, "seed", 1, 1.0, shares, listed=said.listed)
    return lexicon_of(entries, RECORD, seed)
