"""The `twentyone` command. A subcommand imports what is heavy only when it runs."""

import atexit
import gc

INTERRUPTED = 130


def main() -> None:
    # Nearly all that a command allocates is modules. Collecting among them, at the start and the exit, frees nothing.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Every slow import is in here, so that Ctrl-C is taken care of first.
    try:
        from twentyone.cli.interrupts import quiet_interrupts

        with quiet_interrupts():
            from twentyone.cli.app import run
        # Leaving a block raises a Ctrl-C that was put off in it, so no command starts after one.
        with quiet_interrupts():
            run()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
