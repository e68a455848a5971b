"""A stand-in for the answer feed, on loopback. Like the real one, it serves future dates."""

import json
import time
from contextlib import contextmanager, suppress
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from stats.wordle.puzzles import date_of, puzzle_on
from stats.wordle.wordlists import answer_pool

HANG = (0, b"")


def word_for(puzzle):
    return answer_pool()[puzzle % 2315]


def reply_for(puzzle, **changes):
    reply = {"id": 77, "solution": word_for(puzzle), "print_date": str(date_of(puzzle))}
    return json.dumps(reply | ({"days_since_launch": puzzle} if puzzle else {}) | changes).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        puzzle = puzzle_on(date.fromisoformat(self.path.removeprefix("/v2/").removesuffix(".json")))
        self.server.asked.append(puzzle)
        status, body = self.server.faults.get(puzzle, (200, reply_for(puzzle)))
        if (status, body) == HANG:
            time.sleep(1)
            return
        with suppress(ConnectionError):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        """Keeps the tests' output clean."""


@contextmanager
def serve_feed():
    """Yield a server with `url`, the puzzles `asked`, and `faults`: {puzzle: (status, body)}."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v2/"
        server.asked, server.faults = [], {}
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
