"""An `officecli mcp` process, spoken to line by line."""

import json
import subprocess

from support import COMMAND


class Wire:
    def __init__(self, folder, *options, revision="2025-06-18"):
        self.process = subprocess.Popen(
            [*COMMAND, "mcp", *options], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.last_id, self.notifications = 0, []
        if revision:
            self.hello = self.request("initialize", protocolVersion=revision)["result"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.leftover = self.process.communicate(timeout=60)[0]

    def send(self, message):
        line = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def read(self):
        while "method" in (message := json.loads(self.process.stdout.readline())):
            self.notifications.append(message)
        return message

    def post(self, method, **params):
        self.last_id += 1
        self.send({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})
        return self.last_id

    def request(self, method, **params):
        self.post(method, **params)
        return self.read()

    def call(self, command, **params):
        arguments = {"command": command}
        return self.request("tools/call", name="officecli", arguments=arguments, **params)["result"]

    def text(self, command):
        return "\n".join(block["text"] for block in self.call(command)["content"])
