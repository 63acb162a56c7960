"""Runs the checks of the web host and of the web games in Chromium and in Firefox, which needs an X display."""

import tempfile
from collections.abc import Callable

import games
import guest
from browser import Browser
from chromium import Chromium
from firefox import Firefox
from server import serve

BROWSERS: list[Callable[[str, int], Browser]] = [Chromium, Firefox]

site = serve()
for start in BROWSERS:
    for density in [1, 2]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            browser = start(profile, density)
            try:
                games.check(browser, site)
                if density == 1:
                    guest.check(browser, site)
            finally:
                browser.close()
