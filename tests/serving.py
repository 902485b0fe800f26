"""Runs the real server in a process of its own, on loopback."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx


class Server:
    def __init__(self, data, port=0):
        self.data = data
        command = [
            sys.executable,
            "-m",
            "wartable",
            "serve",
            "--no-browser",
            f"--port={port}",
            f"--data={data}",
        ]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", self.process.stdout.readline()).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def empty(self):
        if self.process.poll() is not None:
            self.kill_and_restart()
        with httpx.Client(base_url=f"{self.url}/api/internal", trust_env=False, timeout=60) as http:
            for match in http.get("/matches").json():
                http.delete(f"/matches/{match['id']}").raise_for_status()
            with closing(sqlite3.connect(self.data / "wartable.sqlite3")) as database, database:
                database.execute("DELETE FROM armies")

    def kill_and_restart(self):
        self.kill()
        self.__init__(self.data, self.port)
