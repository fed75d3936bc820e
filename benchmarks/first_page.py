"""Time `twentyone serve`, as installed beside this Python, from its start to its first page."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener


def main() -> None:
    fetch = build_opener(ProxyHandler({})).open
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(sys.executable).with_name("twentyone"))
        command = [program, "serve", "--no-browser", "--port", "0", "--data", folder]
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                links = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout or ())
                origin = next(link[0] for link in links if link)
                page = fetch(origin).read().decode()
                seconds = time.perf_counter() - started
                for path in [*re.findall(r'"(/static/[^"]+)"', page), "/static/vendor/preact.js", "/text/en.json"]:
                    fetch(origin + path).read()
            finally:
                server.terminate()
    print(f"first page after {seconds:.2f} s")


if __name__ == "__main__":
    main()
