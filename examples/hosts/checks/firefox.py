"""Holds the web host, in Firefox on the current X display, against the native program."""

import base64
import io
import json
import queue
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from pages import MAP_AREA, cases, posts, serve
from pictures import differing

# All but the first keep it from calling home.
PREFERENCES: dict[str, bool | str] = {
    "webgl.force-enabled": True,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
}


def check(options: str, expected: Image.Image) -> None:
    try:
        report = json.loads(posts.get(timeout=120))
    except queue.Empty:
        raise SystemExit(f"Firefox did not draw ?{options}") from None
    picture = Image.open(io.BytesIO(base64.b64decode(report["picture"].partition(",")[2])))
    picture.save("target/shots/host-web-firefox.png")
    share = differing(picture.crop(MAP_AREA), expected)
    if report["error"] or share:
        raise SystemExit(f"Firefox, ?{options}: error {report['error']:#x}, and {share:.2%} of pixels differ")
    print(f"Firefox: ?{options} shows the right picture")


all_cases = list(cases())
page = f"{serve()}/checks/report.html#{';'.join(options for options, _ in all_cases)}"
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items()]
    Path(profile, "user.js").write_text("".join(lines))
    command = [shutil.which("firefox-esr") or "firefox", "--no-remote", "--profile", profile, page]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as firefox:
        try:
            for case in all_cases:
                check(*case)
        finally:
            firefox.terminate()
