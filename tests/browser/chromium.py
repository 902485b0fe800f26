"""Finds and starts an installed Chromium or Chrome."""

import os
import shutil

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]

LAPTOP = {"viewport": {"width": 1440, "height": 860}}
PHONE = {
    "viewport": {"width": 390, "height": 760},
    "is_mobile": True,
    "has_touch": True,
    "device_scale_factor": 2,
}


def find():
    named = os.environ.get("WARTABLE_BROWSER")
    return next(filter(None, map(shutil.which, [named] if named else NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(), args=QUIET)
