"""`twentyone serve`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from twentyone.web.door import Door

PORT = 2121


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")] = PORT,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where tables are kept.  [default: your data folder]")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Open to the home network from the start.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also answer to this host name. May be repeated.")
    ] = None,
    trust_proxy: Annotated[
        bool, typer.Option("--trust-proxy", help="Believe X-Forwarded-For from a proxy on this machine.")
    ] = False,
) -> None:
    """Start the server and open its page."""
    import threading
    import webbrowser

    from twentyone.web import server
    from twentyone.web.data_folder import default_folder

    # Path.expanduser raises on a name such as `~old`, which is no one's home.
    folder = default_folder() if data is None else Path(os.path.expanduser(data))  # noqa: PTH111

    def announce(door: "Door", key: str) -> None:
        # The key rides in the fragment, which a browser never sends, so no proxy can log it.
        link = f"http://127.0.0.1:{door.port}/#key={key}"
        friends = " or ".join(door.urls()) or "this machine is on no network"
        print(
            "twentyone is running. Press Ctrl-C to stop; every table is saved.\n\n"
            f"  Your link:  {link}\n"
            "              (keep it to yourself: it makes you the owner)\n"
            f"  Friends:    {friends if door.is_open else 'tap Invite at a table to let their phones in'}\n"
            f"  Saved in:   {folder}\n",
            flush=True,
        )
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    server.run(folder, port, lan=lan, allow_hosts=allow_host or (), trust_proxy=trust_proxy, on_ready=announce)
