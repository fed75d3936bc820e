import os
import subprocess
import sys

SCRIPT = """
from twentyone.analysis.casino.splits import shoes_needed
from twentyone.analysis.compiling import kernel

print(kernel()(shoes_needed)(4))
"""


def test_a_kernel_says_that_it_compiles_and_a_later_process_finds_it_on_disk(tmp_path):
    environment = {**os.environ, "TWENTYONE_CACHE": str(tmp_path)}
    first, later = (
        subprocess.run([sys.executable, "-c", SCRIPT], env=environment, capture_output=True, text=True, check=True)
        for _ in range(2)
    )
    assert first.stdout.split() == later.stdout.split() == ["5"]
    assert first.stderr.count("Compiling for this machine") == 1
    assert later.stderr == ""
    assert list(tmp_path.glob("casino-*/**/*.nbc"))
