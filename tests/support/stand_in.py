"""A stand-in for the site: a loopback proxy that answers CONNECT itself, and never forwards anything."""

import json
import re
import socket
import threading
import time
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs

ALICE, BOB = "a11ce0" * 16, "b0b123" * 16
LOG_IN = "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n"
LOCKED = "Please don't repeatedly request this endpoint before it unlocks!\n"
DROP, SILENCE = "drop", "silence"


class Request(NamedTuple):
    method: str
    path: str
    form: dict
    agent: str
    at: float


@dataclass
class Day:
    input: str
    answers: tuple
    prose: tuple = ("<p>First half.</p>", "<p>Second half.</p>")
    unlocks_at: float = 0
    stars: int = 0
    misses: int = 0
    free_at: float = 0


@dataclass
class StandIn:
    now: object = time.time
    accounts: dict = field(default_factory=lambda: {ALICE: "alice", BOB: "bob"})
    days: dict = field(default_factory=dict)  # by (account, year, day)
    boards: dict = field(default_factory=dict)
    view_keys: dict = field(default_factory=dict)  # by board
    tokens: list = field(default_factory=list)  # the cookie of each request
    requests: list = field(default_factory=list)
    proxy_logins: list = field(default_factory=list)
    # By the path's last word: replies to give in place of the real one, or functions that wrap it.
    faults: dict = field(default_factory=lambda: defaultdict(list))
    lock: object = field(default_factory=threading.Lock)
    closing: object = field(default_factory=threading.Event)

    def add(self, year, day, input, *answers, account="alice", **more):
        self.days[account, year, day] = Day(input, tuple(map(str, answers)), **more)
        return self.days[account, year, day]

    @property
    def posts(self):
        return [(int(r.form["level"]), r.form["answer"]) for r in self.requests if r.method == "POST"]

    @property
    def kinds(self):
        return Counter(kind_of(request.path) for request in self.requests)

    def handle(self, request, token):
        with self.lock:
            self.requests.append(request)
            self.tokens.append(token)
            waiting = self.faults[kind_of(request.path)]
            fault = waiting.pop(0) if waiting else None
        if fault is None:
            return self.respond(request, token)
        return fault(lambda: self.respond(request, token)) if callable(fault) else fault

    def respond(self, request, token):
        account = self.accounts.get(token)
        if token and not re.fullmatch("[0-9a-f]+", token):
            return 500, "Internal Server Error"
        if request.path == "/settings":
            link = f"<span>Link to https://github.com/{account}</span>"
            return (200, f"<code>ownerproof-{len(account)}-1-f</code>{link}") if account else (302, "")
        if link := re.fullmatch(r"/\d+/leaderboard/private/view/(\d+)\.json\?view_key=(.*)", request.path):
            return (200, json.dumps(self.boards[link[1]])) if self.view_keys.get(link[1]) == link[2] else (302, "")
        if board := re.fullmatch(r"/\d+/leaderboard/private/view/(\d+)\.json", request.path):
            return (200, json.dumps(self.boards[board[1]])) if account and board[1] in self.boards else (302, "")
        year, number, action = re.fullmatch(r"/(\d+)/day/(\d+)(/\w+)?", request.path).groups()
        day = self.days.get((account or "alice", int(year), int(number)))
        if day is None or self.now() < day.unlocks_at:
            return 404, LOCKED
        if action == "/input":
            return (200, day.input.rstrip("\n") + "\n") if account else (400, LOG_IN)
        if action == "/answer" and account:
            with self.lock:
                return article(self.judge(day, int(request.form["level"]), request.form.get("answer")))
        return 200, page(year, number, day, logged_in=bool(account))

    def judge(self, day, level, answer):
        if (left := int(day.free_at - self.now())) > 0:
            wait = f"{left // 60}m {left % 60}s" if left >= 60 else f"{left}s"
            return f"You gave an answer too recently.  You have {wait} left to wait."
        if level != day.stars + 1:
            return "You don't seem to be solving the right level.  Did you already complete it?"
        if not answer:
            return "You need to actually provide an answer."
        right = day.answers[level - 1]
        if answer == right:
            day.stars += 1
            return "That's the right answer!"
        day.misses += 1
        minutes = 1 if day.misses < 4 else 5
        day.free_at = self.now() + 60 * minutes
        hint = ""
        if answer.isdigit() and right.isdigit():
            hint = f"; your answer is too {'high' if (len(answer), answer) > (len(right), right) else 'low'}"
        wait = "Please wait one minute" if minutes == 1 else "After so many, please wait 5 minutes"
        return f"That's not the right answer{hint}.  {wait} before trying again."


def kind_of(path):
    path = path.partition("?")[0]
    last = path.rsplit("/", 1)[-1]
    return "page" if last.isdigit() else "board" if last.endswith(".json") else last


def article(message):
    return 200, f"<html><main><article><p>{message} <a href='/'>[Return]</a></p></article></main></html>"


def page(year, number, day, logged_in):
    stars = day.stars if logged_in else 0
    body = ""
    for index, heading in enumerate([f"Day {number}: Stand-in", "Part Two"][: stars + 1]):
        body += f'<article class="day-desc"><h2>--- {heading} ---</h2>{day.prose[index]}</article>'
        if index < min(stars, len(day.answers)):
            body += f"<p>Your puzzle answer was <code>{escape(day.answers[index])}</code>.</p>"
    body += [
        "",
        "<p>The first half of this puzzle is complete!</p>",
        "<p>Both parts of this puzzle are complete!</p>",
    ][stars]
    return (
        f"<!DOCTYPE html><html><head><title>Day {number} - Advent of Code {year}</title></head><body>"
        f"<header><a>[Log {'Out' if logged_in else 'In'}]</a></header><main>{body}</main></body></html>"
    )


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.acknowledge()

    def acknowledge(self):
        """Behind a proxy, urllib3 holds each write back until the last is acknowledged, which takes Linux 40 ms."""
        if hasattr(socket, "TCP_QUICKACK"):
            self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)

    def do_CONNECT(self):
        self.server.site.proxy_logins.append(self.headers["Proxy-Authorization"])
        self.send_response(200)
        self.end_headers()
        self.close_connection = True
        with suppress(OSError), self.server.tls.wrap_socket(self.connection, server_side=True) as tunnel:
            Handler(tunnel, self.client_address, self.server)

    def do_GET(self):
        site = self.server.site
        self.acknowledge()
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        form = {name: values[0] for name, values in parse_qs(body).items()}
        request = Request(self.command, self.path, form, self.headers["User-Agent"], site.now())
        reply = site.handle(request, self.headers.get("Cookie", "").removeprefix("session="))
        if reply == SILENCE:
            site.closing.wait(60)
        if reply in (DROP, SILENCE):
            self.close_connection = True
            return
        status, text = reply
        self.send_response(status)
        if 300 <= status < 400:
            self.send_header("Location", self.path)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serving(site, tls):
    """Yields the proxy's address. `serve_forever` would have to poll, to learn when to stop."""

    def serve():
        while not site.closing.is_set():
            server.handle_request()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.site, server.tls = site, tls
        (thread := threading.Thread(target=serve, daemon=True)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            site.closing.set()
            socket.create_connection(server.server_address).close()
            thread.join()
