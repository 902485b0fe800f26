"""Plays a match through the client's routes."""

MATCHES = "/api/internal/matches"
PERSON, BOT = {}, {"bot": "quick"}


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
        self.now = self.post(what, **body).raise_for_status().json()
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

    def scene(self):
        return self.http.get(self.path).json()["scene"]
