"""`affray web`: the workbench on loopback, with the user's folder and every core."""

import secrets
import socket
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from hashlib import sha256
from pathlib import Path

import uvicorn
from platformdirs import user_state_path
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import (
    FileResponse,
    JSONResponse,
    PlainTextResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Mount, Route
from starlette.types import Receive, Scope, Send

from affray.core.errors import InputError
from affray.web import limits
from affray.web.assets import site_files
from affray.web.folder import DRAFT, WHOLE_DRAFT, ChangedError, Folder, version_of
from affray.web.guard import Guard
from affray.web.kernels import Kernels
from affray.web.revisions import Revisions

_USUAL_PORT = 8437
# Windows takes these from its registry, where a script is often plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def serve(
    folder: Path,
    port: int | None,
    ready: Callable[[str], None],
    *,
    diagnostics: str = "",
    patience: int = limits.SILENT_SECONDS,
) -> None:
    """Until interrupted. `ready` is given the address, secret and all."""
    own = Folder(folder)
    with _listen(port) as listener:
        port, secret = listener.getsockname()[1], secrets.token_urlsafe(18)
        kernels = Kernels(own.path, patience, diagnostics)
        app = Guard(_application(own, secret, kernels), port, secret)
        config = uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=1)
        ready(f"http://127.0.0.1:{port}/{secret}/")
        _Server(config, kernels).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, kernels: Kernels) -> None:
        super().__init__(config)
        self._kernels = kernels

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Jobs end first, or uvicorn would cancel their requests, with a traceback for each."""
        await self._kernels.close()
        await super().shutdown(sockets)


def _listen(port: int | None) -> socket.socket:
    """The usual port if it is free, since a browser keeps what it knows by port."""
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        raise InputError(f"cannot use port {port} ({error}); --port 0 picks a free one") from None


def _application(folder: Folder, secret: str, kernels: Kernels) -> Starlette:
    """Handlers do not pause between reading a file and writing it, so two tabs cannot race."""
    assets = site_files()
    home = sha256(bytes(folder.path)).hexdigest()[:16]

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await kernels.warm_up()
        yield

    async def about(request: Request) -> Response:
        return JSONResponse({"backend": "local", "home": home, "folder": folder.path.name})

    async def job(request: Request) -> Response:
        return _Messages(kernels.run(await request.body()))

    async def names(request: Request) -> Response:
        return JSONResponse(folder.names())

    async def read(request: Request) -> Response:
        if (content := folder.read(request.path_params.get("name", WHOLE_DRAFT))) is None:
            return Response(status_code=204)
        headers = {"ETag": version_of(content)}
        return Response(content, headers=headers, media_type="application/octet-stream")

    async def write(request: Request) -> Response:
        content = await request.body()
        folder.write(request.path_params["name"], content, request.headers.get("if-match"))
        return Response(status_code=204, headers={"ETag": version_of(content)})

    async def asset(request: Request) -> Response:
        if path := assets.get(request.path_params["path"] or "index.html"):
            return FileResponse(path, media_type=_TYPES.get(path.suffix))
        return PlainTextResponse("The workbench has no such page.", 404)

    routes = [
        Route("/site.json", about),
        Route("/api", job, methods=["POST"]),
        Route("/whole-draft", read),
        *_routes_to("/draft", Revisions(folder.path / DRAFT)),
        # Outside the folder, so that a folder from someone else cannot bring consent with it.
        *_routes_to("/consent", Revisions(user_state_path("affray") / "consent" / home)),
        Route("/files", names),
        Route("/files/{name}", read),
        Route("/files/{name}", write, methods=["PUT"]),
        Route("/{path:path}", asset),
    ]
    return Starlette(
        routes=[Mount(f"/{secret}", routes=routes)],
        exception_handlers={InputError: _refuse},
        lifespan=lifespan,
    )


def _routes_to(path: str, revisions: Revisions) -> list[Route]:
    async def ids(request: Request) -> Response:
        return JSONResponse(revisions.ids())

    async def read(request: Request) -> Response:
        if (content := revisions.read(request.path_params["id"])) is None:
            return Response(status_code=204)
        return Response(content, media_type="application/octet-stream")

    async def write(request: Request) -> Response:
        revisions.write(request.path_params["id"], await request.body())
        return Response(status_code=204)

    async def remove(request: Request) -> Response:
        revisions.remove(request.path_params["id"])
        return Response(status_code=204)

    return [
        Route(path, ids),
        Route(path + "/{id}", read),
        Route(path + "/{id}", write, methods=["PUT"]),
        Route(path + "/{id}", remove, methods=["DELETE"]),
    ]


def _refuse(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 412 if isinstance(error, ChangedError) else 400)


class _Messages(StreamingResponse):
    """When the page stops listening, the job is stopped there and then."""

    def __init__(self, messages: AsyncGenerator[bytes, None]) -> None:
        super().__init__(messages, media_type="application/x-ndjson")
        self._messages = messages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._messages):
            await super().__call__(scope, receive, send)
