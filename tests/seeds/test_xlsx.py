import csv
import io
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings

from lexacq import InputError, load
from lexacq.corpus import workbook
from lexacq.exports import xlsx
from lexacq.seeds.merging import read_seed
from lexacq.storage.sheets import write_sheet
from tests.examples import BUILT, lexicons, tags_of


def write(lexicon, path):
    with path.open("wb") as file:
        xlsx.write(lexicon, file)
    return path


def reviewed(path, **cells):
    book = openpyxl.load_workbook(path)
    for name, value in cells.items():
        book.active[name] = value
    book.save(path)
    return path


def repacked(path, name, change):
    with zipfile.ZipFile(path) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, content in (parts | {name: change(parts[name])}).items():
            archive.writestr(part, content)
    return path


@pytest.fixture
def sheet(tmp_path):
    return write(BUILT, tmp_path / "review.xlsx")


@settings(max_examples=25)
@given(lexicons)
def test_a_sheet_comes_back_as_it_was(tmp_path_factory, lexicon):
    loaded = load(write(lexicon, tmp_path_factory.getbasetemp() / "property.xlsx"))
    assert [(w, e.tags, e.source, e.count, e.probabilities) for w, e in loaded.items()] == [
        (w, e.tags, e.source, e.count, e.probabilities) for w, e in lexicon.items()
    ]


def test_the_sheet_is_ready_for_review(sheet):
    page = openpyxl.load_workbook(sheet).active
    assert (page.freeze_panes, page.auto_filter.ref) == ("A2", "A1:K6")
    assert [(cell.value, cell.data_type) for cell in page["A"][1:]] == [(w, "s") for w in BUILT]
    assert page.column_dimensions["D"].number_format == "@"


def test_the_bytes_do_not_depend_on_the_time(sheet):
    with zipfile.ZipFile(sheet) as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}
    assert openpyxl.load_workbook(sheet).properties.modified.year == 1980


def test_only_what_was_confirmed_or_changed_comes_back(sheet, caplog):
    seed = read_seed(reviewed(sheet, D3="NOUN, ADJ", C4="x", B5="NUM X", C6="no"))
    assert tags_of(seed) == {"kër": ["ADJ", "NOUN"], "=ka": ["NOUN", "VERB"], "1-2": ["NUM", "X"]}
    assert "ignored 1 guess." in caplog.text


def test_corrections_are_read_as_a_seed_s_tags_are(sheet, caplog):
    cells = {"D1": "Corrections", "D3": "NOUN/ADJ", "D4": "IDEO", "L1": "Notes", "L5": "NOUN"}
    assert tags_of(read_seed(reviewed(sheet, **cells))) == {"kër": ["ADJ", "NOUN"], "=ka": ["IDEO"]}
    assert "new tags: “IDEO”" in caplog.text


def test_a_guess_that_became_a_truth_value_is_no_word(sheet, caplog):
    assert list(load(reviewed(sheet, A3=True))) == ["dem", "=ka", "1-2", "007"]
    assert "row 3" in caplog.text


def test_a_seed_row_can_be_corrected_and_ok_is_no_tag(sheet):
    seed = read_seed([{"dem": "VERB", "xale": "NOUN"}, reviewed(sheet, D2="AUX", D3="OK")])
    assert tags_of(seed) == {"dem": ["AUX"], "xale": ["NOUN"], "kër": ["ADV"]}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({}, "no entries"),
        ({"C3": "NOUN"}, "line 3.*confirmed"),
        ({"D3": "no"}, "line 3.*not clear"),
        ({"D3": "x"}, "line 3.*not clear"),
        ({"D3": "?"}, "line 3.*not clear"),
        ({"D3": "should be a noun"}, "line 3.*not clear"),
        ({"L1": "Awa's tags", "L3": "NOUN"}, "line 3.*column that is not read"),
        ({"M4": "ok"}, "line 4.*column that is not read"),
    ],
)
def test_an_untouched_or_unclear_sheet_is_refused(sheet, cells, message):
    with pytest.raises(InputError, match=message):
        read_seed(reviewed(sheet, **cells))


@pytest.mark.parametrize(
    ("part", "limit"), [("xl/worksheets/sheet1.xml", "UNPACKED"), ("xl/styles.xml", "UNSTREAMED")]
)
def test_the_unpacked_size_is_limited(sheet, monkeypatch, part, limit):
    monkeypatch.setattr(workbook, f"MAX_{limit}_MB", 1)
    with pytest.raises(InputError, match="unpacks to 2 MB"):
        load(repacked(sheet, part, lambda xml: xml + b" " * 2_000_000))


@pytest.mark.parametrize("entity", ['"expanded"', 'SYSTEM "{}"'])
def test_entities_are_refused(sheet, tmp_path, entity):
    (other := tmp_path / "other.txt").write_text("fetched", "utf-8")
    doctype = f"<!DOCTYPE worksheet [<!ENTITY e {entity.format(other.as_uri())}>]><worksheet"

    def declare(xml):
        return xml.replace(b"<worksheet", doctype.encode()).replace(b">dem<", b">&e;<")

    with pytest.raises(InputError, match="entities"):
        load(repacked(sheet, "xl/worksheets/sheet1.xml", declare))


def test_a_wrong_declared_size_loses_no_rows(sheet):
    def declare(xml):
        return xml.replace(b"<sheetViews", b'<dimension ref="A1:A1"/><sheetViews')

    assert list(load(repacked(sheet, "xl/worksheets/sheet1.xml", declare))) == list(BUILT)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_round_through_libreoffice(sheet, tmp_path):
    def convert(kind, *paths):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", saved]
        subprocess.run([*command, *paths], check=True, capture_output=True, timeout=300)

    saved = tmp_path / "saved"
    (typed := tmp_path / "typed.csv").write_text("dem,VERB\n=ka,PART\n", "utf-8")
    convert("xlsx", reviewed(sheet, D3="NOUN", C4="yes", C5="yes", C6="yes"), typed)
    convert("csv:Text - txt - csv (StarCalc):44,34,76", sheet)

    shown = csv.reader(io.StringIO((saved / "review.csv").read_text("utf-8")))
    assert [row[0] for row in shown] == ["word", *BUILT]
    expected = {"kër": ["NOUN"], "=ka": ["NOUN", "VERB"], "1-2": ["NUM"], "007": ["NUM"]}
    assert tags_of(read_seed(saved / "review.xlsx")) == expected
    assert tags_of(read_seed(saved / "review.csv")) == expected
    with pytest.raises(InputError, match=r"line 2.*formula.*#NAME\?"):
        read_seed(saved / "typed.xlsx")


def test_text_stays_text_and_the_same_rows_give_the_same_bytes(tmp_path):
    words = ["=ka", "{=A1}", "007", "<r>a</r>", "<r><t>&</t></r>", "http://a.example", "_x0041_"]
    first, second = io.BytesIO(), io.BytesIO()
    for file in first, second:
        write_sheet(file, ["word"], [[word] for word in words])
    assert first.getvalue() == second.getvalue()
    (path := tmp_path / "words.xlsx").write_bytes(first.getvalue())
    assert [cells for _, cells in workbook.read_sheets(path)[0]] == [[w] for w in ["word", *words]]


def test_cells_keep_their_places_and_hidden_sheets_are_not_read(tmp_path):
    book = openpyxl.Workbook()
    book.active["B3"], book.active["C3"], book.active["B5"] = "=ka", 1.5, "#NAME?"
    book.create_sheet().append(["old", "NOUN"])
    book.worksheets[1].sheet_state = "hidden"
    book.create_sheet()
    book.create_chartsheet()
    book.save(path := tmp_path / "seed.xlsx")
    filled = [row for rows in workbook.read_sheets(path) for row in rows if row[1]]
    assert filled == [(3, ["", "=ka", "1.5"]), (5, ["", "#NAME?"])]


def test_stray_cells_far_to_the_right_are_not_read(sheet):
    path = reviewed(sheet, BL2="last", BM2="x", XFD1000000="x")
    rows = list(workbook.read_sheets(path)[0])
    assert (len(rows), rows[1][1][workbook.MAX_COLUMNS - 1 :]) == (6, ["last"])


def test_a_stray_cell_far_below_keeps_its_row_and_costs_no_other(sheet):
    def reordered(xml):
        return xml.replace(b'<c r="XFD9"', b'<c s="0" r="XFD9"')

    path = reviewed(sheet, BL1048576="x", XFD9="y")
    rows = list(workbook.read_sheets(repacked(path, "xl/worksheets/sheet1.xml", reordered))[0])
    assert [number for number, cells in rows if cells] == [1, 2, 3, 4, 5, 6, 1048576]
    assert len(rows) < 10


def test_the_cells_that_are_laid_out_are_limited(sheet, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_CELLS", 100)
    with pytest.raises(InputError, match="6 rows of 28 columns"):
        workbook.read_sheets(reviewed(sheet, AB2="x"))


def test_strict_xlsx_and_its_escapes(tmp_path):
    def strict(xml):
        usual, iso = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
        for name in b"spreadsheetml", b"officeDocument":
            xml = xml.replace(usual + name + b"/2006", iso + name)
        return xml.replace(b"kWr", b"k_x00EB_r_x000D_").replace(b"ESC", b"_x005F_x0041_")

    book = openpyxl.Workbook()
    for row in ["kWr", "NOUN"], ["ESC", "X"]:
        book.active.append(row)
    book.save(path := tmp_path / "seed.xlsx")
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
    for name in names:
        repacked(path, name, strict)
    assert tags_of(read_seed(path)) == {"kër": ["NOUN"], "_x0041_": ["X"]}
