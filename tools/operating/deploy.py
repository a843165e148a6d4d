"""`joodi cafe deploy DOMAIN`: the site behind Caddy, and the café under systemd."""

from __future__ import annotations

import os
import re
import shutil
import sys
import time
from argparse import Namespace
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from ..site import build
from ..site.target import TOP_FILES, publish
from ..workspace import TOOLS, ToolError, run

FILES = Path(__file__).with_name("deploy_files")
SYSTEMCTL = ("daemon-reload", "enable joodi caddy", "restart joodi", "reload-or-restart caddy")
IMPORT = "import joodi.caddy"
DEBIANS_CADDYFILE = [":80 {", "root * /usr/share/caddy", "file_server", "}"]
HIDDEN = ("/home", "/root", "/tmp", "/var/tmp")  # from the service, by its unit
START_WAIT = 60  # s
_DOMAIN = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z]([a-z0-9-]*[a-z0-9])?")


def main(args: Namespace) -> None:
    domain, root = read_domain(args.domain), (args.root or Path("/")).absolute()
    if not args.port:
        raise ToolError("Caddy must know the café's port, so --port cannot be 0")
    if args.data or args.database:
        raise ToolError("give the service its options in /etc/default/joodi")
    if not args.root:
        check_machine([Path(sys.executable), Path(sys.executable).resolve(), TOOLS])
    caddyfile, site = root / "etc/caddy/Caddyfile", root / "srv/joodi"
    replace_caddyfile = _is_untouched(caddyfile)
    os.umask(0o022)  # Caddy reads these as a user of its own
    _put_site(args.site, site, domain)
    fields = {"domain": domain, "port": args.port, "site": site, "python": sys.executable}
    _write("joodi.service", root / "etc/systemd/system/joodi.service", fields)
    _write("joodi.caddy", caddyfile.with_name("joodi.caddy"), fields)
    if replace_caddyfile:
        _write("Caddyfile", caddyfile, fields)
    if not (options := root / "etc/default/joodi").exists():
        _write("options", options, fields)
        options.chmod(0o600)  # it may come to hold a password
    if args.root:
        print("Nothing was started. Without --root, these would follow:")
        print(*(f"systemctl {each}" for each in SYSTEMCTL), sep="\n")
    else:
        start_services(args.port)
        print(f"Joodi will be at https://{domain}/ once Caddy has its certificate")


def read_domain(text: str) -> str:
    """Also as it is copied from a browser, and in Arabic letters."""
    name = re.sub(r"^https?://|\.?/?$", "", text.strip().lower())
    with suppress(UnicodeError):
        if _DOMAIN.fullmatch(name := name.encode("idna").decode()):
            return name
    raise ToolError(f"{text!r} is no domain name, such as cafe.example.org")


def check_machine(program: list[Path]) -> None:
    for needed in ("systemctl", "caddy"):
        if not shutil.which(needed):
            raise ToolError(f"deploying needs systemd and Caddy, and `{needed}` is not on PATH")
    for folder in HIDDEN:
        if any(path.is_relative_to(folder) for path in program):
            raise ToolError(f"the service may not read {folder}; install Joodi in /opt/joodi")
    if os.geteuid():
        raise ToolError("deploying needs root; --root DIR shows what it would write")


def start_services(port: int) -> None:
    for each in SYSTEMCTL:
        run(["systemctl", *each.split()], TOOLS)
    deadline = time.monotonic() + START_WAIT
    while not _is_healthy(port):
        if time.monotonic() > deadline:
            raise ToolError("the café did not start; `journalctl -u joodi` says why")
        time.sleep(0.2)


def _is_healthy(port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port, 2)) as cafe:
        cafe.request("GET", "/healthz")
        return cafe.getresponse().read() == b"ok\n"
    return False


def _is_untouched(caddyfile: Path) -> bool:
    """False for one that already takes ours in. Any other is the operator's to edit."""
    text = caddyfile.read_text("utf-8") if caddyfile.exists() else ""
    lines = [bare for line in text.splitlines() if (bare := line.partition("#")[0].strip())]
    if lines in ([], DEBIANS_CADDYFILE):
        return True
    if IMPORT not in lines:
        raise ToolError(f"{caddyfile} has been edited; end it with the line `{IMPORT}`, and repeat")
    return False


def _put_site(given: Path | None, target: Path, domain: str) -> None:
    if not given:
        build(target, url=f"https://{domain}/", cafe="cafe")
    elif all((given / name).is_file() for name in TOP_FILES) and re.search(
        r'"cafe":"[^"]', (given / "index.html").read_text("utf-8")
    ):
        publish(given, target)
    else:
        raise ToolError(f"{given} holds no site with a café; build it with --cafe cafe")
    print(f"Wrote {target}")


def _write(name: str, target: Path, fields: dict[str, object]) -> None:
    text = re.sub(r"{{(\w+)}}", lambda at: str(fields[at[1]]), (FILES / name).read_text("utf-8"))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.draft")
    draft.write_text(text, "utf-8")
    os.replace(draft, target)
    print(f"Wrote {target}")
