"""A real nginx on loopback, with TLS, in front of a server."""

import re
import socket
import ssl
import subprocess
import time
from http.client import HTTPSConnection
from urllib.parse import urlsplit

from tests.programs import program
from tests.support import ROOT

NAME = "civ.localhost"
"""Chromium takes it for loopback with no look-up, and civlog for any other name."""

STOCK = """server {
    listen 443 ssl http2;
    ssl_certificate /etc/civlog/chain.pem;
    ssl_certificate_key /etc/civlog/key.pem;
    location / { proxy_pass http://127.0.0.1:8080; }
}"""


def manual(language, heading="## Behind a proxy"):
    section = (ROOT / "docs/guides/operations.md").read_text("utf-8").partition(heading)[2]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


class Nginx:
    def __init__(self, folder):
        self._program, self._folder = program("nginx", "/usr/sbin/nginx"), folder
        self._process = None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.origin, self.address = f"https://{NAME}:{self.port}", f"grpcs://127.0.0.1:{self.port}"
        self.certificate, self.log = folder / "chain.pem", folder / "nginx.log"
        make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=civlog -keyout key.pem -out chain.pem"
        names = f"subjectAltName=IP:127.0.0.1,DNS:{NAME}"
        command = [program("openssl"), *make.split(), "-addext", names]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    @property
    def flags(self):
        """Of the manual's `civlog serve`."""
        return manual("sh").replace("https://civ.example.org", self.origin).split()[2:]

    def start(self, server, configuration, second=None):
        """Only ports, the name and paths are changed."""
        ours = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "civ.example.org": NAME,
            "/etc/civlog": str(self._folder),
            "127.0.0.1:50051": server.address,
            "http://127.0.0.1:8080": server.web.rstrip("/"),
        }
        if second:
            for listed, one in (("8080", server), ("8081", second)):
                ours[f"server 127.0.0.1:{listed}"] = f"server {urlsplit(one.web).netloc}"
            ours |= {"127.0.0.1:50052": second.address}
            ours |= {name: name for name in ("civlog-grpc", "http://civlog-web")}
        site = re.sub("|".join(map(re.escape, ours)), lambda found: ours[found[0]], configuration)
        reached = re.findall(r"(?:listen|_pass) ([^ ;]+)", site)
        assert {place.removeprefix("grpc://") for place in reached} <= {
            f"127.0.0.1:{self.port}",
            *ours.values(),
        }
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self._folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; error_log {self.log}; events {{}}\n"
            f"http {{ access_log off; gzip on; {temporary}\n{site}\n}}"
        )
        self._process = subprocess.Popen([self._program, "-p", self._folder, "-c", "nginx.conf"])
        while self._process.poll() is None and not (self._folder / "nginx.pid").exists():
            time.sleep(0.02)
        assert self._process.poll() is None, self.log.read_text()

    def connection(self, source="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.certificate)
        return HTTPSConnection(
            "127.0.0.1", self.port, timeout=30, source_address=(source, 0), context=trust
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process:
            self._process.terminate()
            self._process.wait(30)
