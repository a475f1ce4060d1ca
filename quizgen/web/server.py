"""Listening for browsers, with waitress."""

from __future__ import annotations

import ipaddress
import logging
import socket
import sys
from contextlib import suppress

import ifaddr
from waitress.server import create_server

from quizgen.web.app import create_app
from quizgen.web.guards import LARGEST_REQUEST
from quizgen.web.sites import Site
from quizgen.wording import QuizgenError

USUAL_PORT = 8642
_MOST_OPEN_FILES = 4096


class Server:
    def __init__(self, site: Site, host: str, port: int | None) -> None:
        """Without a port it takes the usual one, so that links last, or any free one if that is busy."""
        listener = _listen(host, port)
        bound, self.port = listener.getsockname()[:2]
        self._bound = ipaddress.ip_address(bound)
        self._host, *self.other_hosts = _own_addresses() if self._bound.is_unspecified else [host]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
        self._server = create_server(
            create_app(site),
            sockets=[listener],
            ident="quizgen",
            max_request_body_size=2 * LARGEST_REQUEST,  # just past the limit, the application says why
            connection_limit=_most_connections(),
            channel_timeout=8,
            cleanup_interval=1,
            asyncore_use_poll=True,
            log_socket_errors=False,
        )

    @property
    def address(self) -> str:
        return f"http://[{self._host}]:{self.port}" if ":" in self._host else f"http://{self._host}:{self.port}"

    @property
    def is_private(self) -> bool:
        """Whether only this computer can reach it."""
        return self._bound.is_loopback

    def run(self) -> None:
        """Until Ctrl-C."""
        self._server.run()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        raise QuizgenError("web.cannot_listen", host=host, port=port, cause=error.strerror or error) from None


def _most_connections() -> int:
    """A browser opens six for a page, and a class opens its papers all at once."""
    if sys.platform == "win32":
        return 500  # its select() takes 512 sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return allowed // 2


def _own_addresses() -> list[str]:
    """This computer's addresses on its networks. Those in 172 are usually containers', so they come last."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [ip for ip in map(ipaddress.ip_address, found) if not (ip.is_loopback or ip.is_link_local)]
    return sorted(map(str, usable), key=lambda ip: ip.startswith("172.")) or [socket.gethostname()]
