"""Plays a match through the client's routes."""

import secrets
from functools import partialmethod

from litestar.testing import TestClient

from wartable.server.app import create_app
from wartable.server.keys import KEY_HEADER
from wartable.server.store import Store

MATCHES = "/api/internal/matches"
PERSON, BOT = {}, {"bot": "quick"}


def key_header():
    return {KEY_HEADER: secrets.token_hex(24)}


def serving(folder):
    client = TestClient(create_app(Store(folder)), base_url="http://127.0.0.1")
    client.headers.update(key_header())
    return client


class Browser:
    """Uses a client with a key of its own."""

    def __init__(self, http):
        self.client, self.headers = getattr(http, "client", http), key_header()

    def request(self, method, path, **more):
        return self.client.request(method, path, headers=self.headers, **more)

    get = partialmethod(request, "GET")
    post = partialmethod(request, "POST")
    put = partialmethod(request, "PUT")
    delete = partialmethod(request, "DELETE")


def follow(browser, url):
    return browser.post("/api/internal/links", json={"token": url.partition("/#/join/")[2]})


def friends(http, **more):
    """The two seats of a new match, each in its own browser."""
    host = Sitter(http, (PERSON, PERSON), own_seat=0, **more)
    return host, host.invite("friend", Browser(http))


def listening(sitter, headers=None):
    client = getattr(sitter.http, "client", sitter.http)
    protocols = ["wartable", sitter.http.headers[KEY_HEADER]]
    headers = {"Host": "127.0.0.1"} | (headers or {})
    return client.websocket_connect(f"{sitter.path}/live", protocols, headers=headers)


def next_news(socket, kind):
    while (news := socket.receive_json(timeout=30))["type"] != kind:
        pass
    return news


def new_match(seats=(PERSON, BOT), **more):
    armies = ["ashen-hand", "hollow-choir"]
    return {"game": "deadgods", "scenario": "small", "armies": armies, "seats": seats, "seed": 1} | more


class Sitter:
    def __init__(self, http, seats=(PERSON, BOT), table=None, **more):
        table = table or http.post(MATCHES, json=new_match(seats, **more)).raise_for_status().json()
        self.http, self.path, self.now = http, f"{MATCHES}/{table['id']}", table["now"]
        self.frames = list(self.now["frames"])

    def post(self, what, **body):
        return self.http.post(f"{self.path}/{what}", json={"serial": self.now["serial"]} | body)

    def send(self, what, **body):
        self.take(self.post(what, **body).raise_for_status().json())

    def take(self, update):
        self.now = update
        self.frames[self.now["keep"] :] = self.now["frames"]

    def stored(self):
        return self.http.get(self.path).raise_for_status().json()["now"]

    def step(self):
        if self.now["bot_due"] is None:
            self.send("answer", answer=self.post("suggestion").json()["answer"])
        else:
            self.send("bots")

    def options(self):
        return [option["id"] for option in (self.now["decision"] or {}).get("options", [])]

    def play_until(self, prefix):
        while not any(id.startswith(prefix) for id in self.options()):
            self.step()

    def link(self, to):
        return self.http.post(f"{self.path}/links", json={"to": to}).raise_for_status().json()["url"]

    def invite(self, to, browser):
        follow(browser, self.link(to)).raise_for_status()
        return Sitter(browser, table=browser.get(self.path).json())

    def catch_up(self):
        self.now = self.stored()
        self.frames = list(self.now["frames"])
        return self

    def scene(self):
        return self.http.get(self.path).json()["scene"]
