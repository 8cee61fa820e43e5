"""Runs a script in a page, in a headless browser, which answers through its console."""

import json
import os
import shutil
import signal
import subprocess
import threading
from pathlib import Path
from urllib.parse import unquote

USER = (Path(__file__).parent / "user.js").read_text()
CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --enable-logging=stderr --window-size=1400,900"
)
FIREFOX_SETTINGS = {
    "devtools.console.stdout.content": True,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
}
# Ahead of the page's own scripts.
LISTENER = """<script>
const problems = [];
addEventListener("error", (event) => problems.push(`${event.message} at line ${event.lineno}`));
console.error = (message) => problems.push(String(message));
</script>"""
RUNNER = """<script>addEventListener("load", async () => {
%s
const seen = await (async () => { %s })()
    .catch((error) => problems.push(`${error} ${error.stack}`));
console.log(`SEEN${encodeURIComponent(JSON.stringify({seen, problems}))}SEEN`);
});</script>"""


def chromium(profile):
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    return [program("chromium"), *CHROMIUM_FLAGS.split(), f"--user-data-dir={profile}", *sandbox]


def firefox(profile):
    settings = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("".join(settings))
    return [program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile]


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"these tests need {names[0]} on the PATH"
    return found


def visit(browser, report, script, folder):
    """Opens a copy of the page away from its own folder, and returns what `script` returns."""
    page = folder / "visited.html"
    text = Path(report).read_text().replace("<body>", "<body>" + LISTENER, 1)
    page.write_text(text + RUNNER % (USER, script))
    (folder / "profile").mkdir()
    # Browsers hang under a preloaded sanitizer.
    environment = os.environ | {"LD_PRELOAD": "", "HOME": str(folder)}
    with subprocess.Popen(
        [*browser(folder / "profile"), page.as_uri()],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        start_new_session=True,
    ) as process:
        watchdog = threading.Timer(200, os.killpg, (process.pid, signal.SIGKILL))
        watchdog.start()
        answer = next((line for line in process.stdout if "SEEN%" in line), None)
        watchdog.cancel()
        assert answer, "the browser ended without an answer"
        os.killpg(process.pid, signal.SIGKILL)
    result = json.loads(unquote(answer.split("SEEN")[1]))
    assert result["problems"] == []
    return result["seen"]
