"""Apertium both ways, with the real lttoolbox."""

from dataclasses import replace

import pytest

import lexacq
from lexacq import Entry, InputError
from lexacq.seeds.dictionaries.symbols import features_of, symbol_order, symbols_of
from lexacq.seeds.merging import read_seed
from tests.exports.programs import call, needs

DIX = """<?xml version="1.0" encoding="UTF-8"?>
<dictionary><alphabet/>
<sdefs><sdef n="n"/><sdef n="vblex"/><sdef n="f"/><sdef n="sg"/><sdef n="pl"/><sdef n="p3"/>
<sdef n="pri"/><sdef n="TV"/><sdef n="num"/></sdefs>
<pardefs><pardef n="casa">
<e><p><l/><r><s n="n"/><s n="sg"/><s n="f"/></r></p></e>
<e><p><l>s</l><r><s n="n"/><s n="pl"/><s n="f"/></r></p></e>
</pardef></pardefs>
<section id="main" type="standard">
<e><i>casa</i><par n="casa"/></e><e><i>a:ñ/a</i><par n="casa"/></e>
<e r="LR"><p><l>casa</l><r>casar<s n="vblex"/><s n="TV"/><s n="pri"/><s n="p3"/></r></p></e>
<e><re>[0-9]+</re><p><l/><r><s n="num"/></r></p></e>
</section></dictionary>
"""


@pytest.fixture
def dix(tmp_path):
    (path := tmp_path / "spa.dix").write_text(DIX, "utf-8")
    return path


def test_expanded_pairs_are_a_seed(tmp_path):
    lines = [
        "~del:<:de<pr>+el<det>",
        "dogs:>:dog<n><pl>",
        "dog:dog<n><sg>",
        "doggs:dog<n><compound-only-L>",
        ":::<sent>",
        r"\::\:<cm>",
        "go on:go<vblex># on",
    ]
    (tmp_path / "pairs").write_text("\n".join(lines), "utf-8")
    seed = read_seed(tmp_path / "pairs")
    assert {word: (said.headword, *said.analyses) for word, said in seed.items()} == {
        "del": (False, ("pr", "de", "")),
        "dogs": (False, ("n", "dog", "Number=Plur")),
        "dog": (True, ("n", "dog", "Number=Sing")),
        ":": (True, ("sent", ":", ""), ("cm", ":", "")),
    }


@needs("lt-expand", "lttoolbox-dev")
def test_a_dictionary_comes_back_with_the_same_analyses(dix, tmp_path):
    lexacq.export(dix, format="apertium", output=tmp_path / "out.dix")
    given = call("lt-expand", dix).replace(":>:", ":").splitlines()[:-1]
    assert sorted(call("lt-expand", tmp_path / "out.dix").splitlines()) == sorted(given)


@needs("lt-comp", "lttoolbox-dev")
def test_new_words_alone_in_the_dictionary_s_own_symbols(dix, tmp_path):
    known = lexacq.load(dix)
    new = Entry(("n",), "inferred", lemma="mesa", features="Gender=Fem|Number=Plur,Sing")
    lexicon = replace(known, entries={**known, "mesas": new})
    lexacq.export(lexicon, format="apertium", output=tmp_path / "new.dix", new_only=True)
    call("lt-comp", "lr", tmp_path / "new.dix", tmp_path / "bin")
    mesas, casa = call("lt-proc", tmp_path / "bin", text="mesas casa\n").split()
    assert set(mesas.strip("^$").split("/")) == {"mesas", "mesa<n><pl><f>", "mesa<n><sg><f>"}
    assert casa == "^casa/*casa$"


@needs("lt-expand", "lttoolbox-dev")
def test_a_faulty_dictionary_is_refused(dix):
    dix.write_text(DIX.replace('<pardef n="casa">', '<pardef n="other">'), "utf-8")
    with pytest.raises(InputError, match=r"lt-expand failed.*casa"):
        read_seed(dix)


def test_the_lack_of_lttoolbox_is_explained(dix, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="Install lttoolbox"):
        read_seed(dix)


@pytest.mark.parametrize("symbols", [("past", "pres"), ("px1sg", "GD", "gd"), ("a-b", "3", "pl")])
def test_any_symbols_survive_as_features(symbols):
    assert symbols_of(features_of(symbols), symbol_order([symbols])) == [symbols]


def test_symbols_in_conflicting_orders_are_all_kept():
    assert sorted(symbol_order([("a", "b", "b"), ("b", "a")])) == ["a", "b"]


def test_a_treebank_s_features_get_symbols():
    assert symbols_of("Case=Gen|Mood=Ind|Number=Plur|Poss=Yes") == [
        ("poss", "mood_ind", "pl", "gen")
    ]
