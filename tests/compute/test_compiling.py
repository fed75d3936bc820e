import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from twentyone.compute import compiling

SCRIPT = """
from twentyone.games.casino.engine.settlement import most_insurance
from twentyone.compute.compiling import kernel

print(kernel()(most_insurance)(10))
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
    assert list(tmp_path.glob("engine-*/**/*.nbc"))


def doubled(number):
    return 2 * number


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TWENTYONE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(compiling, "_cache_folder", compiling._cache_folder.__wrapped__)
    return tmp_path / "cache"


def run_anew():
    """As a new process would: the answer, and whether it came from the cache."""
    compiled = compiling.kernel()(doubled)
    return compiled(4), not compiled.stats.cache_misses


def failing_with(code):
    def fail(*_args, **_options):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))])
def test_a_damaged_cache_is_healed(cache, suffix, damage):
    run_anew()
    (path,) = cache.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [run_anew(), run_anew()] == [(8, False), (8, True)]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_full_disk_costs_only_the_compiling_until_there_is_room(cache, damaged):
    if damaged:
        run_anew()
        next(cache.rglob("*.nbi")).write_bytes(b"")
    with patch("os.replace", failing_with(errno.ENOSPC)):
        assert [run_anew(), run_anew()] == [(8, False), (8, False)]
    assert [run_anew(), run_anew()] == [(8, False), (8, True)]


def test_a_read_only_cache_is_read_and_an_empty_one_is_done_without(cache):
    # Permissions would not stop root.
    read_only = patch("tempfile.TemporaryFile", failing_with(errno.EROFS))
    with read_only:
        assert [run_anew(), run_anew()] == [(8, False), (8, False)]
    run_anew()
    with read_only:
        assert run_anew() == (8, True)


def test_a_file_in_place_of_the_cache_is_left_alone(cache):
    cache.write_text("mine")
    assert [run_anew(), run_anew(), cache.read_text()] == [(8, False), (8, False), "mine"]


def test_asking_whether_a_kernel_is_cached_does_not_compile_it(cache):
    assert not compiling.is_cached(run_anew)
    assert run_anew() == (8, False)
    assert compiling.is_cached(run_anew)


def test_kernels_borrowed_from_another_package_count_toward_the_caches_name_with_what_they_import():
    root = Path(compiling.__file__).parents[1]
    borrowed = {
        path.relative_to(root).as_posix() for path in compiling._borrowed(root / "games/casino/simulator/trips")
    }
    assert borrowed >= {"compute/trips/step.py", "games/casino/simulator/kernel/boxes.py"}
    assert "games/casino/simulator/kernel/layout.py" in borrowed


def test_every_file_that_writes_llvm_code_counts_toward_the_caches_name():
    texts = {path.name: path.read_bytes() for path in Path(compiling.__file__).parent.glob("*.py")}
    writers = {name for name, text in texts.items() if b"llvmlite" in text}
    assert writers >= {"lanes.py", "gathers.py"}
    assert [name for name in writers if not compiling._COMPILED.search(texts[name])] == []
