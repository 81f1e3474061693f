"""The same two sentences in every format, with translations and notes that must not be read."""

import io
import json
import zipfile

ONE, TWO = "Ọ bịara, sị.", "Anyị gara ahịa."
SENTENCES = ["Ọ bịara , sị .", "Anyị gara ahịa ."]
_WORDS = [sentence.split() for sentence in SENTENCES]


def _columns(row):
    return "".join("".join(f"{row.format(w)}\n" for w in words) + "\n" for words in _WORDS)


def _phrase(words):
    kinds = ((word, "txt" if word[0].isalpha() else "punct") for word in words)
    items = "".join(
        f'<word><item type="{kind}" lang="ig">{word}</item><item type="gls" lang="en">go</item>'
        '<morphemes><morph><item type="txt" lang="ig">ra</item></morph></morphemes></word>'
        for word, kind in kinds
    )
    return f'<phrase><words>{items}</words><item type="gls" lang="en">They went.</item></phrase>'


def _entry(example, source=""):
    return (
        '<entry><lexical-unit><form lang="ig"><text>ga</text></form></lexical-unit><sense>'
        f'<example source="{source}"><form lang="ig-fonipa"><text>ɡa</text></form>'
        f'<form lang="ig"><text>{example}</text></form><translation><form lang="en">'
        "<text>They went.</text></form></translation></example></sense></entry>\n"
    )


def _tier(name, number, text, parent=""):
    if parent:
        one = f'REF_ANNOTATION ANNOTATION_ID="{name}{number}" ANNOTATION_REF="{parent}{number}"'
    else:
        one = f'ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}{number}" TIME_SLOT_REF1="t{number}"'
    return (
        f'<TIER TIER_ID="{name}@{number}" PARENT_REF="{parent}"><ANNOTATION><{one}>'
        f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></{one.split()[0]}></ANNOTATION></TIER>\n"
    )


TEXTS = {
    "a.jsonl": "".join(
        json.dumps({"id": n, "text": text, "translation": {"text": "They went."}}) + "\n"
        for n, text in ((7, ONE), (8, TWO))
    ),
    "array.json": json.dumps([{"igbo": t, "url": "a.org/1"} for t in (ONE, TWO)], indent=1),
    "wrapped.json": json.dumps({"title": "A set", "data": [{"sentence": ONE}, {"sentence": TWO}]}),
    "strings.json": json.dumps([ONE, TWO]),
    "by-column.json": json.dumps({"text": {"0": ONE, "1": TWO}, "label": {"0": "a", "1": "b"}}),
    "tokens.jsonl": "".join(json.dumps({"tokens": w, "tags": ["X"] * 4}) + "\n" for w in _WORDS),
    "pairs.json": json.dumps([[[word, "X"] for word in words] for words in _WORDS]),
    "a.csv": f'ID,Primary_Text,Translated_Text\ns1,"{ONE}",She came.\ns2,{TWO},"We went,\nyes."\n',
    "titled.csv": f"My texts;;\n;;\nno;igbo;topic\n1;{ONE};news\n2;{TWO};news\n;;\n",
    "declared.csv": f"sep=;\nid;text\n1;{ONE}\n2;{TWO}\n",
    "one-column.csv": f'text\n"{ONE}"\n{TWO}\n',
    "quoted.tsv": f'"id"\t"text"\n1\t"{ONE}"\n2\t"{TWO}"\n',
    "numbered.tsv": f"1\t{ONE}\n2\t{TWO}\n",
    "table.txt": f"text\tfree translation\n{ONE}\tShe came.\n{TWO}\tWe went.\n",
    "tabs.txt": _columns("{}\tNOUN"),
    "titled.tsv": "My texts\t\n\n# By: Ada\t\n" + _columns("{}\tNOUN"),
    "scraped.tsv": f'id\ttext\n1\t"<p>Ọ <b>bịara</b>,\tsị.&nbsp;"\n2\t{TWO}\n3\t\n',
    "spaces.conll": "-DOCSTART- -X- O\n\n" + _columns("{} NN B-NP"),
    "tag-first.txt": _columns("NOUN\t{}"),
    "columns.csv": "word,tag\n" + _columns('"{}",n'),
    "slashes.txt": "".join(" ".join(f"{w}/NN" for w in words) + "\n" for words in _WORDS),
    "bars.txt": "".join(" ".join(f"{w}|n" for w in words) + "\n" for words in _WORDS),
    "text.sfm": "\\_sh v3.0 400 Text\n\\id ABC\n\\ref a.1\n\\tx Ọ bịara,\n\\ge 3SG come\n\n"
    f"\\tx sị.\n\\ge say\n\\ft She came\nand said.\n\n\\ref a.2\n\\tx {TWO}\n\\ft We went.\n",
    "words.db": f"\\lx ga\n\\ps v\n\\xv Ọ bịara,\nsị.\n\\xe She came.\n\\xv {TWO}\n\\xv\n"
    f"\\rf lexacq\n\\xv {TWO}\n",
    "a.flextext": '<?xml version="1.0"?>\n<document><interlinear-text>'
    '<item type="title" lang="en">A tale</item><paragraphs><paragraph><phrases>\n'
    + "\n".join(map(_phrase, _WORDS))
    + "</phrases></paragraph></paragraphs></interlinear-text></document>\n",
    "a.lift": f"<lift>\n{_entry(ONE)}{_entry(TWO)}{_entry(TWO, 'lexacq')}</lift>\n",
    "a.eaf": '<ANNOTATION_DOCUMENT><TIME_ORDER><TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="5"/>'
    '<TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="40"/></TIME_ORDER>\n'
    + "".join(
        _tier("ref", n, "story 1") + _tier("tx", n, t, "ref") + _tier("ft", n, "They went.", "tx")
        for n, t in ((2, TWO), (1, ONE))
    )
    + "</ANNOTATION_DOCUMENT>\n",
    "MAT.usfm": f"\\id MAT A remark\n\\h Matiu\n\\c 5\n\\p\n\\v 3 {ONE}\n\\v 4 {TWO}\n",
    "MAT.usx": '<usx><book code="MAT">A remark</book><para style="h">Matiu</para>\n'
    '<chapter number="5"/><para style="p">\n<verse number="3"/>Ọ <char style="w">bịara</char>,'
    f'<note>A note.</note>\n sị.<verse eid="MAT 5:3"/><verse number="4"/>{TWO}</para></usx>\n',
    "verses.txt": f"MAT 5:3 {ONE}\nMAT 5:4 {TWO}\n",
    "page.html": "<html><title>Home</title><script>a<b</script><nav><ul><li>Menu</ul></nav>\n"
    '<h1>Ọ b&#7883;a<b>ra</b>,\nsị.<sup class="reference">[1]</sup></h1><!-- A note. -->'
    f"<p hidden>Cookies<p>{'<font>' * 300}{TWO}<footer>Contact</footer>\n",
    "wiki_00": f'<doc id="7" title="A">\n{ONE}\n&lt;br&gt;\n</doc>\n<doc id="8">\n{TWO}\n</doc>\n',
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>Ọ\nbịara,</i>\n\n"
    f"2\n00:00:02,000 --> 00:00:03,000\nsị.\n\n3\n00:00:03,000 --> 00:00:04,000\n{TWO}\n",
    "a.vtt": f"WEBVTT\nLanguage: ig\n\nfirst\n00:01.000 --> 00:02.000 line:0\n<v Ada>{ONE}\n\n"
    f"NOTE a remark\nand more\n\nsecond\n00:03.000 --> 00:04.000\n{TWO}\n",
}


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()
