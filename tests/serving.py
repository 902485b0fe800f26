"""Runs the real server in a process of its own, on loopback."""

import re
import subprocess
import sys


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
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.url, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", self.process.stdout.readline()).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def revive(self):
        if self.process.poll() is not None:
            self.kill_and_restart()

    def kill_and_restart(self):
        self.kill()
        self.__init__(self.data, self.port)
