"""A served page in a browser, for tests. The environment's NINEFOLD names the binary."""

import os
import re
import subprocess
import time
import unittest

from webdriver import chromium, started

BINARY = os.environ["NINEFOLD"]
SEVENTEEN = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
UP, RIGHT, DOWN, DELETE = "\ue013", "\ue014", "\ue015", "\ue017"
PASTE = """
const clipboardData = new DataTransfer();
clipboardData.setData("text", arguments[0]);
document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
"""


def ninefold(*arguments, stdin=""):
    return subprocess.check_output([BINARY, *arguments], input=stdin, text=True)


def cell(row, column):
    return f"#board > :nth-child({row}) > :nth-child({column})"


class PageTest(unittest.TestCase):
    start_browser = staticmethod(chromium)

    @classmethod
    def setUpClass(cls):
        cls.url = cls.enterClassContext(started([BINARY, "serve", "--port", "0"], r"(http\S+)"))
        cls.browser = cls.enterClassContext(cls.start_browser())

    def setUp(self):
        self.browser.emulate(1100, 800, "light")
        # A page with no script, since the analyzer would store its state again.
        self.browser.open(f"{self.url}assets/icon.svg")
        self.browser.script("sessionStorage.clear()")
        self.open(self.url)

    def tearDown(self):
        self.assertEqual(
            [
                line
                for line in self.browser.console()
                if not re.search("status of 422|favicon", line)
            ],
            [],
        )

    def settle(self):
        """Waits until the page has done all that it was asked, and returns what it says."""
        deadline = time.monotonic() + 60
        while not self.count('#panel[aria-busy="false"]'):
            self.assertLess(time.monotonic(), deadline, "the page stays busy")
            time.sleep(0.02)
        return self.browser.script("return document.getElementById('panel').innerText")

    def open(self, url):
        self.browser.open(url)
        return self.settle()

    def click(self, selector):
        self.browser.click(selector)
        return self.settle()

    def paste(self, text):
        self.browser.script(PASTE, text)
        return self.settle()

    def count(self, selector):
        return self.browser.script(
            "return document.querySelectorAll(arguments[0]).length", selector
        )

    def grid(self):
        labels = self.browser.script(
            "return [...document.querySelectorAll('.cell')].map(c => c.ariaLabel)"
        )
        return "".join(label.split(", ")[2].replace("blank", ".")[-1] for label in labels)
