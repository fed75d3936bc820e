"""`twentyone serve` and `twentyone backup`."""

from pathlib import Path
from typing import Annotated

import typer

PORT = 2121

DataFolder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where tables are kept.  [default: your data folder]")
]


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")] = PORT,
    data: DataFolder = None,
    lan: Annotated[bool, typer.Option("--lan", help="Open to the home network from the start.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also answer to this host name. May be repeated.")
    ] = None,
    trust_proxy: Annotated[
        bool, typer.Option("--trust-proxy", help="Believe X-Forwarded-For from a proxy on this machine.")
    ] = False,
    prune_days: Annotated[
        int | None,
        typer.Option(min=1, max=36_500, metavar="N", help="Delete tables that nobody has played at for N days."),
    ] = None,
) -> None:
    """Start the server and open its page."""
    import threading
    import webbrowser

    from twentyone.compute.worker import Worker
    from twentyone.library.warming import warm
    from twentyone.server import server
    from twentyone.server.data_folder import FolderInUse, find_folder, running_server
    from twentyone.server.listener import Listener

    folder = find_folder(data)
    # Apart from the server's workers, so that no hint queues behind the compiling.
    warmer = Worker(idle_seconds=1)

    def announce(listener: Listener, key: str) -> None:
        link = _owner_link(listener.port, key)
        friends = " or ".join(listener.urls()) or "this machine is on no network"
        print(
            "twentyone is running. Press Ctrl-C to stop; every table is saved.\n\n"
            f"  Your link:  {link}\n"
            "              (keep it to yourself: it makes you the owner)\n"
            f"  Friends:    {friends if listener.is_open else 'tap Invite at a table to let their phones in'}\n"
            f"  Saved in:   {folder}\n",
            flush=True,
        )
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        warmer.submit(warm)

    try:
        server.run(
            folder,
            port,
            lan=lan,
            allow_hosts=allow_host or (),
            trust_proxy=trust_proxy,
            prune_days=prune_days,
            on_ready=announce,
        )
    except FolderInUse:
        # A second double-click opens the game. Flags cannot reach a running server, so with any it stays an error.
        running = None if no_browser or lan or allow_host or trust_proxy or prune_days else running_server(folder)
        if running is None or port not in (PORT, 0, running[0]):
            raise
        link = _owner_link(*running)
        print(f"twentyone is running already. Opening {link}", flush=True)
        webbrowser.open(link)
    finally:
        warmer.close()


def backup(
    target: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder for the copy.")],
    data: DataFolder = None,
) -> None:
    """Copy every saved table, even while people play."""
    from twentyone.server.data_folder import back_up, find_folder

    tables = back_up(find_folder(data), find_folder(target))
    print(f"Tables copied: {tables}. To play from the copy: twentyone serve --data {target}")


def _owner_link(port: int, key: str) -> str:
    # The key rides in the fragment, which a browser never sends, so no proxy can log it.
    return f"http://127.0.0.1:{port}/#key={key}"
