"""How each file is made. A recipe takes `read(source, path)`, and returns text or bytes."""

import re
from functools import partial
from io import BytesIO
from unicodedata import normalize
from zipfile import ZipFile

from preparing import conversions as convert
from preparing import sources

# Seeds and test sentences are drawn from these, so the order of the parts is fixed.
ALL, NO_DEV = "train dev test", "train test"
MOST_ANALYSED = 60_000  # tokens
SCRIPTS = "amh", "bod", "chr", "haw", "hin", "khm", "lin_tones", "nav", "pes_1", "tur", "yor"


def treebank(source, stem, parts):
    def sentences(read):
        files = (read(source, f"{stem}-ud-{part}.conllu") for part in parts.split())
        return [sentence for file in files for sentence in convert.conllu(file.decode())]

    return sentences


def masakhapos(code):
    def sentences(read):
        files = (read(sources.MASAKHAPOS, f"data/{code}/{part}.txt") for part in ALL.split())
        return [sentence for file in files for sentence in convert.columns(file.decode())]

    return sentences


def lines(source, *paths):
    return lambda read: [line for p in paths for line in read(source, p).decode().split("\n")]


def news(*names):
    return lines(sources.LACUNA, *(f"language_corpus/{name}.txt" for name in names))


def bible(language):
    path = f"bibles/{language}-NT.xml"
    return lambda read: convert.element_texts(read(sources.BIBLES, path), "seg")


def sami_wikipedia(read):
    xml = read(sources.GIELLA, "converted/wikipedia/sewiki.txt.xml")
    paragraphs = convert.element_texts(xml, "p")
    return [line for p in paragraphs for line in re.split(r"(?<=[.!?])\s+(?=[A-ZÁČŠŽ])", p)]


LANGUAGES = {
    "hausa": masakhapos("hau"),
    "maltese": treebank(sources.MALTESE, "mt_mudt", ALL),
    "north_sami": treebank(sources.NORTH_SAMI, "sme_giella", NO_DEV),
    "scottish_gaelic": treebank(sources.GAELIC_2_14, "gd_arcosg", ALL),
    "swahili": masakhapos("swa"),
    "uyghur": treebank(sources.UYGHUR, "ug_udt", ALL),
    "welsh": treebank(sources.WELSH, "cy_ccg", ALL),
    "wolof": treebank(sources.WOLOF, "wo_wtb", ALL),
    "yoruba": masakhapos("yor"),
    "zulu": masakhapos("zul"),
}
WITH_HEADWORDS = "north_sami", "scottish_gaelic", "uyghur", "welsh", "wolof"
TUNING = {
    "bambara": masakhapos("bam"),
    "coptic": treebank(sources.COPTIC, "cop_scriptorium", "dev test train"),
    "danish": treebank(sources.DANISH, "da_ddt", "dev test"),
    "ewe": masakhapos("ewe"),
    "igbo": masakhapos("ibo"),
    "indonesian": treebank(sources.INDONESIAN, "id_csui", "test train"),
    "irish": treebank(sources.IRISH, "ga_idt", "dev test train"),
    "kinyarwanda": masakhapos("kin"),
    "luo": masakhapos("luo"),
    "manx": treebank(sources.MANX, "gv_cadhan", "test train"),
    "naija": masakhapos("pcm"),
    "serbian": treebank(sources.SERBIAN, "sr_set", "dev test"),
    "shona": masakhapos("sna"),
    "tswana": masakhapos("tsn"),
}
MORPHOLOGY = {
    "armenian": treebank(sources.ARMENIAN, "hy_armtdp", "dev test"),
    "galician": treebank(sources.GALICIAN, "gl_treegal", "test train"),
    "georgian": treebank(sources.GEORGIAN, "ka_glc", "dev test"),
    "lithuanian": treebank(sources.LITHUANIAN, "lt_alksnis", "dev test train"),
    "north_sami": treebank(sources.NORTH_SAMI, "sme_giella", "test train"),
    "scottish_gaelic": treebank(sources.GAELIC_2_12, "gd_arcosg", "dev test train"),
    "welsh": treebank(sources.WELSH, "cy_ccg", "dev test train"),
    "wolof": treebank(sources.WOLOF, "wo_wtb", "dev test train"),
}
# The texts, and then the tagged corpora whose sentences are to be left out of them.
RAW = {
    "hausa": ([news("hau/hau")], [LANGUAGES["hausa"]]),
    "north_sami": ([sami_wikipedia], [LANGUAGES["north_sami"]]),
    "swahili": ([bible("Swahili"), news("swa/swa")], [LANGUAGES["swahili"]]),
    "welsh": (
        [lines(sources.CORPWS, "cc0_cy.txt", "corpws_cc0_ychwanegiadau_Mawrth_2023.txt")],
        [LANGUAGES["welsh"]],
    ),
    "wolof": (
        [bible("Wolof"), news("wol/wol", "wol/wol2")],
        [LANGUAGES["wolof"], masakhapos("wol")],
    ),
    "yoruba": ([news("yor/yor")], [LANGUAGES["yoruba"]]),
    "zulu": ([bible("Zulu"), news("zul/zul")], [LANGUAGES["zulu"]]),
}
# With the number of features.
MULTILABEL = {
    "enron": (sources.MULAN, "data/multi-label/enron/enron.arff", 1001),
    "medical": (sources.MULAN, "data/multi-label/medical/medical.arff", 1449),
    "slashdot": (sources.LD3, "datasets/Slashdot.arff", 1079),
    "tmc2007": (sources.MULAN, "data/multi-label/tmc2007/tmc2007-500.arff", 500),
}
COPIES = {
    "formats/LICENSE.TheCombine": (sources.COMBINE, "LICENSE"),
    "formats/LICENSE.cldflex": (sources.CLDFLEX, "LICENSE"),
    "formats/LICENSE.lift-standard": (sources.LIFT, "LICENSE"),
    "formats/LICENSE.palula": (sources.PALULA, "LICENSE"),
    "formats/Sena.zip": (sources.COMBINE, "Backend.Tests/Assets/Sena.zip"),
    "formats/apalai.flextext": (sources.CLDFLEX, "tests/data/apalai.flextext"),
    "formats/apalai.lift": (sources.CLDFLEX, "tests/data/apalai.lift"),
    "formats/lift-0.13.rng": (sources.LIFT, "LIFTDotNet/LiftIO/Validation/lift-0.13.rng"),
    "formats/palula.sfm.gz": (sources.PALULA, "raw/db.sfm"),
    "formats/subsenses.lift": (sources.LIFT, "examples/subsenses.lift"),
    "formats/wolof-test.conllu": (sources.WOLOF, "wo_wtb-ud-test.conllu"),
    "malagasy/LICENSE": (sources.MALAGASY, "LICENSE"),
    "malagasy/raw.txt.gz": (sources.MALAGASY, "data/mlg/raw.txt"),
    "malagasy/seed-2h.txt": (sources.MALAGASY, "data/mlg/train/mlg-tagdict-4hr-lc4.txt"),
    "malagasy/seed-4h.txt": (sources.MALAGASY, "data/mlg/train/mlg-tagdict-4hr-lc8.txt"),
}


def tagged(corpus, read):
    return convert.as_table(corpus(read), width=2)


def analysed(corpus, read):
    return normalize("NFC", convert.as_table(convert.first_tokens(corpus(read), MOST_ANALYSED)))


def headwords(corpus, read):
    return convert.headwords(corpus(read))


def raw(texts, corpora, read):
    known = [sentence for corpus in corpora for sentence in corpus(read)]
    return convert.unseen_lines([line for text in texts for line in text(read)], known)


def multilabel(source, path, features, read):
    return convert.svmlight(read(source, path).decode(), features)


def copy(source, path, read):
    return read(source, path)


def nltk_files(package, pattern, read):
    with ZipFile(BytesIO(read(sources.NLTK, f"packages/corpora/{package}.zip"))) as archive:
        names = (name for name in archive.namelist() if re.fullmatch(f"{package}/{pattern}", name))
        return [archive.read(name).decode() for name in sorted(names)]


def script(code, read):
    return "".join(nltk_files("udhr2", f"{code}.txt", read))


def wsj(read):
    test, train = nltk_files("conll2000", "(test|train).txt", read)
    trees = "".join(nltk_files("treebank", r"combined/.*\.mrg", read))
    sentences = *convert.columns(train), *convert.columns(test), *convert.bracketed(trees)
    return convert.as_table(sentences)


def brown(read):
    sentences = convert.joined("\n".join(nltk_files("brown", r"c[a-r]\d\d", read)), "/")
    return convert.as_table([(word, convert.brown_tag(tag)) for word, tag in s] for s in sentences)


def malagasy_test(read):
    text = read(sources.MALAGASY, "data/mlg/test.txt").decode()
    return convert.as_table(convert.joined(text, "|"))


def sena(read):
    with ZipFile(BytesIO(read(*COPIES["formats/Sena.zip"]))) as archive:
        return archive.read("Sena/Sena.lift")


def palula_200(read):
    records = read(*COPIES["formats/palula.sfm.gz"])
    starts = [match.start() for match in re.finditer(rb"(?m)^\\lx ", records)]
    return records[: starts[200]]


RECIPES = {
    **{f"languages/{name}.tsv.gz": partial(tagged, row) for name, row in LANGUAGES.items()},
    **{f"headwords/{name}.tsv": partial(headwords, LANGUAGES[name]) for name in WITH_HEADWORDS},
    **{f"raw/{name}.txt.gz": partial(raw, *row) for name, row in RAW.items()},
    **{f"tuning/languages/{name}.tsv.gz": partial(analysed, row) for name, row in TUNING.items()},
    **{f"morphology/{name}.tsv.gz": partial(analysed, row) for name, row in MORPHOLOGY.items()},
    **{f"multilabel/{name}.svm.gz": partial(multilabel, *row) for name, row in MULTILABEL.items()},
    **{f"scripts/{code}.txt": partial(script, code) for code in SCRIPTS},
    **{name: partial(copy, *row) for name, row in COPIES.items()},
    "english/brown.tsv.gz": brown,
    "english/wsj.tsv.gz": wsj,
    "formats/Sena.lift": sena,
    "formats/palula-200.sfm": palula_200,
    "malagasy/test.tsv.gz": malagasy_test,
}
