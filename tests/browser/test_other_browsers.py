"""One short journey through the site in Firefox, and one in WebKit, which Safari is built on."""

import contextlib
import glob
import os
import shutil
import subprocess
import zipfile

import nbformat
import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from lesson_tools.share.link import fragment
from tests.browser.lab import PATIENCE
from tests.browser.site import address, serving
from tests.browser.test_share import ATTEMPTS, HTML
from tests.course.homework import answered


def program(*names):
    """The first of these that is installed."""
    found = [path for name in names for path in [*glob.glob(name), shutil.which(name)] if path]
    if not found:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(f"no {names[0]}")
    return found[0]


@contextlib.contextmanager
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit(downloads):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")
    options.add_argument("--automation")
    screen = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            settings = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(downloads)}
            settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # slow with no graphics card
            service = webdriver.WebKitGTKService(
                program("WebKitWebDriver"), env=os.environ | settings
            )
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            xvfb.terminate()


class Page:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script
        self.until = WebDriverWait(driver, PATIENCE / 1000, 0.2, [WebDriverException]).until

    def find(self, selector, words=""):
        """Wait for it, and scroll to it."""
        script = """const [selector, words] = arguments;
            const found = [...document.querySelectorAll(selector)]
                .find((each) => each.textContent.includes(words));
            found?.scrollIntoView({ block: "center" });
            return found;"""
        return self.until(lambda _: self.run(script, selector, words), f"{selector} {words}")

    def click(self, selector, words=""):
        self.until(lambda _: self.find(selector, words).click() or True)

    def ready(self, number):
        self.find(".jp-Notebook h1", number)
        self.find("#course-bar[data-state=ready]")

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def plays(self, box):
        """Lesson 03's apples fall past the basket, once a key has moved that away."""
        self.click(f"{box} canvas[data-frame]")
        hold = ActionChains(self.driver).key_down(Keys.ARROW_LEFT).pause(1)
        hold.key_up(Keys.ARROW_LEFT).perform()
        self.find(f"{box} .cf-unseen", "Game over")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_student_answers_saves_plays_and_shares(start, course_site, tmp_path):
    cells = nbformat.reads(answered("03").decode(), 4).cells
    answers = {cell.id: cell.source for cell in cells if "check(" in cell.source}
    with serving(course_site) as server, start(tmp_path) as driver:
        driver.set_window_size(1366, 850)
        driver.get(address(server.url, "02"))
        (page := Page(driver)).ready("02")
        picture, questions = (page.find(each).rect for each in (".cf-live", "[data-layout^=with]"))
        assert picture["x"] + picture["width"] < questions["x"]
        canvas, before = page.find("canvas[data-frame]"), page.find(".cf-picture .cf-words").text
        ActionChains(driver).drag_and_drop_by_offset(canvas, -90, 40).perform()
        page.until(lambda _: page.find(".cf-picture .cf-words").text != before)

        page.click(".jp-RenderedMarkdown h3 a[href*='03_']")
        page.ready("03")
        write = "for (const { model } of lessonNotebook.widgets) if (arguments[0][model.id])"
        page.run(f"{write} model.sharedModel.setSource(arguments[0][model.id])", answers)
        page.click(".course-exercise .cm-content")
        ActionChains(driver).key_down(Keys.SHIFT).send_keys(Keys.ENTER).key_up(Keys.SHIFT).perform()
        page.find(".course-mark[data-state=passed]")
        driver.refresh()
        page.ready("03")
        page.click("#course-exercises > :last-child")  # which is under Going further
        page.find("#course-exercises > :last-child [data-state=passed]")

        page.click("#course-bar button", "Download my work")
        page.find("dialog input").send_keys("Ada", Keys.ENTER)
        page.until(lambda _: any(map(zipfile.is_zipfile, tmp_path.rglob("Ada*.zip"))))

        page.plays(".cf-game")
        page.click(".cf-share button", "Share")
        driver.get(page.find(".cf-share a").get_attribute("href"))
        page.plays(".cf-game")

        page.run("localStorage.work = 'mine'")
        script = ATTEMPTS.replace("URL_", f"'{server.url}/reached'")
        game = f"""import js\nfrom lesson_lib.live import play\njs.eval({script!r})
play(list, lambda *_: None, lambda *_: [{HTML!r}, js.report])"""
        driver.get("about:blank")
        driver.get(f"{server.url}/app/share/play.html#{fragment({'game.py': game})}")
        page.click("canvas[data-frame]")
        report = page.find(".cf-words", "origin null").get_property("textContent")
        # In WebKit the sandbox has caches of its own, which are empty.
        assert HTML in report and report.replace(",caches", "").endswith("done: arithmetic.")
        assert page.run("return !window.injected && localStorage.work") == "mine"
        assert [path for path, _ in server.asked if "reached" in path] == []
