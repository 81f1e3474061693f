"""The offline page, in Firefox."""

import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

import lexacq
from lexacq.seeds.merging import read_seed
from tests.annotation.test_page import SMALL, SMALL_TEXT

FIREFOX, DRIVER = (
    shutil.which("firefox-esr") or shutil.which("firefox"),
    shutil.which("geckodriver"),
)


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    for argument in "-headless", "-width", "1280", "-profile", str(folder / "profile"):
        options.add_argument(argument)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        driver.get((folder / "review.html").as_uri())
        WebDriverWait(driver, 30).until(
            lambda _: driver.find_element("css selector", "[data-ready]")
        )
        yield driver


@pytest.mark.skipif(not (FIREFOX and DRIVER), reason="firefox or geckodriver is not installed")
def test_decisions_outlast_a_restart(tmp_path):
    (tmp_path / "profile").mkdir()
    lexacq.review(SMALL, SMALL_TEXT, output=tmp_path / "review.html")
    with firefox(tmp_path) as driver:
        webdriver.ActionChains(driver, duration=0).send_keys("2cadj adv\ue007").perform()
    with firefox(tmp_path) as driver:
        assert driver.find_element("id", "progress").text == "2 decisions"
        driver.find_element("id", "download-now").click()
        [saved] = WebDriverWait(driver, 30).until(
            lambda _: [path for path in tmp_path.glob("*.tsv") if path.stat().st_size]
        )
    seed = read_seed(saved)
    assert (seed["ọmọ́"].tags, seed["lọ"].tags) == (("VERB",), ("ADJ", "ADV"))
