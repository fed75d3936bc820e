"""The ASGI application: the page, its files and texts, and the API."""

import mimetypes
from functools import partial
from html import escape
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from twentyone.core.errors import Refusal, quote
from twentyone.server.api import answer_request, over_http, serve_socket
from twentyone.server.guard import Guard, Hosts
from twentyone.service.calls import as_json, refused
from twentyone.service.service import Service
from twentyone.text import LANGUAGES, catalogue

STATIC = Path(__file__).parents[1] / "page"
# The page names its files relatively, and is served at several depths.
_INDEX = (STATIC / "index.html").read_text(encoding="utf-8").replace('="./', '="/static/')
_PAGES = ("/", "/new", "/odds", "/trip", "/drills", "/counting", "/t/{code}", "/t/{code}/screen")

_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
}


def create_app(service: Service, hosts: Hosts) -> ASGIApp:
    # Windows takes these from its registry, where other programs often leave wrong ones.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Starlette(
        routes=[
            WebSocketRoute("/api/tables/{code}/socket", partial(serve_socket, service)),
            Route("/api/{path:path}", partial(answer_request, service), methods=["GET", "POST"]),
            *(Route(path, _page) for path in _PAGES),
            Route("/healthz", PlainTextResponse("ok"), methods=["GET"]),
            Route("/text/{language}.json", _texts),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        exception_handlers=dict.fromkeys((404, 405, 500, ClientDisconnect), _failed),
    )
    # Outside Starlette's own layers, so that even an error page has the security headers.
    return Guard(app, hosts)


async def _page(_: Request) -> Response:
    """The notice for old browsers is in every language, as they cannot run the script that chooses one."""
    notice = "".join(f'<p lang="{each}">{escape(catalogue(each)["page.too_old"])}</p>' for each in LANGUAGES)
    return HTMLResponse(_INDEX.replace("<!-- notice -->", notice))


async def _texts(request: Request) -> Response:
    if (language := request.path_params["language"]) not in LANGUAGES:
        raise HTTPException(404)
    return over_http(as_json(catalogue(language)))


async def _failed(request: Request, error: Exception) -> Response:
    match error:
        case ClientDisconnect():
            return Response(status_code=400)
        case HTTPException(status_code=404):
            return over_http(refused(Refusal("refusal.server.no_such_page")))
        case HTTPException(status_code=405):
            return over_http(refused(Refusal("refusal.server.wrong_method", method=quote(request.method))))
    return over_http(refused(Refusal("refusal.server.fault")))
