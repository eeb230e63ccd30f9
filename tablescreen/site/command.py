"""The `tablescreen` command."""

import argparse
import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from campaigns.errors import Refused


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tablescreen", description="Serves the Referee's screen and the players' phones."
    )
    add = parser.add_argument
    add("--host", default="0.0.0.0", help="where to listen (default: every interface, for phones)")
    add("--port", type=_port, default=8000, help="default: 8000; 0 takes any free one")
    add("--no-browser", action="store_true", help="do not open the browser")
    add("--demo", action="store_true", help="play on a sample campaign, apart from your own data")
    add("--version", action="version", version=version("tablescreen"))
    others = parser.add_subparsers(dest="command", title="instead of serving", metavar="COMMAND")
    link = others.add_parser("link", help="print a sign-in link, for a lost password")
    link.add_argument("name", nargs="?", help="whose account (default: the server's owner)")
    link.add_argument("--port", type=_port, default=argparse.SUPPRESS, help="the server's port")
    return parser


def main() -> None:
    options = _parser().parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tablescreen.site.settings"
    # Through the environment, because workers are new processes.
    os.environ["TABLESCREEN_HOST"] = options.host
    os.environ["TABLESCREEN_DEMO"] = "1" if options.demo else ""
    try:
        django.setup()
        _run(options)
    except (Refused, ImproperlyConfigured) as problem:
        sys.exit(f"tablescreen: {problem}")
    except DatabaseError as error:
        sys.exit(f"tablescreen: the database cannot be used: {error}")
    except OSError as error:
        sys.exit(f"tablescreen: {error}")
    except KeyboardInterrupt:
        pass


def _run(options: argparse.Namespace) -> None:
    # These import models, which must wait for django.setup().
    from tablescreen.site import entrances, serving

    if options.command == "link":
        print(serving.own_origin(options.host, options.port) + entrances.sign_in_path(options.name))
    else:
        serving.serve(options.host, options.port, open_browser=not options.no_browser)
