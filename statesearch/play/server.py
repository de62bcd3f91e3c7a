"""The game over HTTP, for one user on this machine.

`GET /SECRET/` gives the page. `POST /SECRET/` takes a command and gives the position, both as JSON.
"""

import json
import secrets
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from statesearch.errors import InputError
from statesearch.play.web_interface import WebInterface

MOST_REQUEST_BYTES = 16 << 10
_LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class GameServer(ThreadingTCPServer):
    """Listens on loopback. Port 0 is any free one."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there, it would share a port that is in use

    def __init__(self, interface: WebInterface, port: int) -> None:
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise InputError(
                f"cannot listen on port {port}: {error.strerror} (choose another with --port)"
            ) from None
        self.interface = interface
        self.host = f"{_LOOPBACK}:{self.server_address[1]}".removesuffix(":80")
        self.path = f"/{secrets.token_urlsafe(16)}/"
        self.address = f"http://{self.host}{self.path}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # which is only a tab that closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: GameServer
    timeout = 10
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if self._admit():
            self._send(HTTPStatus.OK, self.server.interface.page(), "text/html")

    def do_POST(self) -> None:
        if not self._admit():
            return
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= MOST_REQUEST_BYTES):
            refusal = f"A command must state its length, of at most {MOST_REQUEST_BYTES:,} bytes."
            self._send(HTTPStatus.BAD_REQUEST, refusal)
            return
        try:
            command = json.loads(self.rfile.read(int(length)))
        except (ValueError, RecursionError):
            command = None
        if isinstance(command, dict):
            reply = json.dumps(self.server.interface.answer(command))
            self._send(HTTPStatus.OK, reply, "application/json")
        else:
            self._send(HTTPStatus.BAD_REQUEST, "A command must be a JSON object.")

    def _admit(self) -> bool:
        """Refuse a request without the secret, or from a site that calls this machine its own."""
        host, origin = self.server.host, f"http://{self.server.host}"
        is_admitted = (
            self.headers.get("Host") == host
            and self.headers.get("Origin", origin) == origin
            and secrets.compare_digest(self.path.encode(), self.server.path.encode())
        )
        if not is_admitted:
            self._send(HTTPStatus.FORBIDDEN, "Open the address that statesearch play printed.")
        return is_admitted

    def _send(self, status: HTTPStatus, text: str, kind: str = "text/plain") -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""
