import json
import subprocess
import sys
from statistics import quantiles

import psutil

from tests.support.server import environment

CSRF = "b" * 32


def percentile(samples, which):
    return quantiles(samples, n=100, method="inclusive")[which - 1]


def report(what, figure, met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"| {what} | {figure} | {verdict} |", flush=True)


def seed(env, *arguments):
    command = [sys.executable, "-m", "tests.bench.seed", *map(str, arguments)]
    return json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout)


def seed_server(server, *arguments):
    own = {"DJANGO_SETTINGS_MODULE": "tablescreen.site.settings"}
    return seed(environment(server.data, **server.variables, **own), "tables", *arguments)


def headers(cookie):
    csrf = f"tablescreen_csrf={CSRF}; csrftoken={CSRF}"
    return {"Cookie": f"{cookie}; {csrf}", "X-CSRFToken": CSRF}


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss
