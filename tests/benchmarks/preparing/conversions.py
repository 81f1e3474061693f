"""From each corpus's own format to ours. A sentence is a list of tokens, each a tuple of columns.

None of this uses lexacq's readers, since the corpora are what those are checked against.
"""

import hashlib
import re
from collections import defaultdict
from unicodedata import normalize
from xml.etree import ElementTree

HEADWORDS = 500


def blocks(text):
    return [block.split("\n") for block in re.split(r"\n\s*\n", text.strip())]


def conllu(text):
    """Word, UPOS, lemma and features, of syntactic words only."""
    rows = ((line.replace(" ", "_").split("\t") for line in block) for block in blocks(text))
    return [[(r[1], r[3], r[2], r[5]) for r in sentence if r[0].isdigit()] for sentence in rows]


def columns(text):
    """Word and tag, from the first two columns."""
    return [[tuple(line.split()[:2]) for line in block] for block in blocks(text)]


def joined(text, separator):
    """A sentence to a line, with each tag joined to its word."""
    lines = filter(str.strip, text.split("\n"))
    return [[token.rpartition(separator)[::2] for token in line.split()] for line in lines]


def bracketed(text):
    """The leaves of Penn Treebank trees, without the empty elements."""
    trees = filter(str.strip, re.split(r"(?m)^(?=\()", text))
    leaves = (re.findall(r"\(([^\s()]+) ([^\s()]+)\)", tree) for tree in trees)
    return [[(word, tag) for tag, word in tree if tag != "-NONE-"] for tree in leaves]


def brown_tag(tag):
    """Drop the marks of titles, headlines and cited words, and give foreign words one tag."""
    tag = re.sub(r"-(TL|HL|NC|T)\b", "", tag.upper())
    return "FW" if tag.startswith("FW") else tag


def first_tokens(sentences, tokens):
    """Whole sentences, up to the one that reaches so many tokens."""
    for sentence in sentences:
        if tokens <= 0:
            return
        yield sentence
        tokens -= len(sentence)


def as_table(sentences, width=None):
    return "\n".join("".join("\t".join(t[:width]) + "\n" for t in s) for s in sentences)


def headwords(sentences):
    """Lemmas with their tags, drawn by their hashes so that any Python draws the same."""
    tags = defaultdict(set)
    for sentence in sentences:
        for _, tag, lemma, _ in sentence:
            if lemma.isalpha() and tag not in ("PUNCT", "SYM", "X"):
                tags[lemma].add(tag)
    drawn = sorted(tags, key=lambda lemma: hashlib.sha256(lemma.encode()).digest())[:HEADWORDS]
    return "".join(f"{lemma}\t{' '.join(sorted(tags[lemma]))}\n" for lemma in sorted(drawn))


def element_texts(xml, name):
    return ["".join(element.itertext()) for element in ElementTree.fromstring(xml).iter(name)]


def unseen_lines(lines, tagged):
    """Leave out repeats and the tagged sentences, whatever their case, spacing and punctuation."""

    def key(text):
        return re.sub(r"\W", "", normalize("NFC", text).lower())

    seen = {"", *(key("".join(token[0] for token in sentence)) for sentence in tagged)}
    kept = []
    for line in lines:
        if (letters := key(line)) not in seen:
            seen.add(letters)
            kept.append(" ".join(line.split()) + "\n")
    return "".join(kept)


def svmlight(arff, features):
    """From sparse ARFF whose attributes are so many features, and then the labels."""
    rows = []
    for row in re.findall(r"(?m)^\{(.*)\}", arff):
        cells = [(int(index), value) for index, value in re.findall(r"(\d+) ([^,]+)", row)]
        labels = ",".join(str(index - features) for index, _ in cells if index >= features)
        values = " ".join(f"{index}:{value}" for index, value in cells if index < features)
        rows.append(f"{labels} {values}\n")
    return "".join(rows)
