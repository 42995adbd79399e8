"""Who may talk to the local server. It runs the user's code, so no other site or user may."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from affray.core.diagnostics import Diagnostics
from affray.web import limits

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # The address holds the secret.
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The secret is the first part of every path. Host stops a name that is rebound to loopback."""

    def __init__(self, app: ASGIApp, port: int, secret: str) -> None:
        self._app, self._secret = app, secret.encode()
        self._hosts = (f"127.0.0.1:{port}", f"localhost:{port}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (refusal := self._refusal(scope)):
            Diagnostics().debug("request refused", status=refusal[0], why=refusal[1])
            app = PlainTextResponse(refusal[1], refusal[0])
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, length = headers.get("host"), headers.get("content-length", "0")
        if host not in self._hosts:
            return 403, "The workbench answers only at 127.0.0.1 and localhost."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "The workbench answers only its own page."
        if not compare_digest(scope["path"][1:].partition("/")[0].encode(), self._secret):
            return 403, "Open the whole address that `affray web` printed. It is new each time."
        if "transfer-encoding" in headers:
            return 411, "A request must say how long it is."
        if int(length) > limits.REQUEST_BYTES:
            return 413, f"Too large; the limit is {limits.REQUEST_BYTES // 10**6} MB."
        return None
