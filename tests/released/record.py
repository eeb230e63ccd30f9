"""Records what this version stores, for all later ones to open: python -m tests.released.record"""

import gzip
import json
import os
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import django


def played():
    from tests.support.factories import RefereeFactory
    from tests.support.table import Table
    from tests.tablescreen.evenings import Evening

    table = Table(RefereeFactory(username="Rhea"))
    for pack in ("dungeon-chances", "four-difficulties"):
        table.referee.form_in(table.referee.post("packs", source=pack))(**{"import": ""})
    table.referee.submit(
        "add-task", name="Filch", kind="percentile", percent_by_trait="Thief: 20, 25"
    )
    table.referee.submit("edit-campaign-rules", **{"favoured-thief": "DEX"})
    table.referee.do("change-task", table.task("easy-leap"), action="retire")
    table.player.get("table"), table.other_player.get("table")
    list(Evening(table, seed=1, secrets="released").play(24))
    table.player.submit("proposal", table.campaign.proposals.first(), text="Zoë agrees")
    _every_stored_shape(table)
    table.command(
        "pip filch", "pip hear", "pip keep", "torch", "turn 7", "lantern", "ask pip,oda lore"
    )
    return table


def _every_stored_shape(table):
    table.command("all here", "brannoc hp 9", "fight over", "oda level 4", "2d6 for reaction @a")
    table.repair(table.command("tansy hp -2"), "void")
    table.command("oda first 19 on brannoc", "pip find 20", "grub open 19 with pip,oda")
    table.repair(table.command("oda first 19 on brannoc @n"), "apply")
    table.repair(table.command("pip pick 9"), "reveal-rest")
    table.referee.do("repair", table.command("oda heavy 1"), complication=0)
    rulings = {"ruling__1": "unequipped", "ruling__2": "impossible", "ruling__3": "natural-20"}
    table.roll("locked-chest", "group", equipment="picks", **rulings)
    table.referee.do("ask", who=3, ruling__3="natural-20", **table.control_fields("heavy-door", {}))


def main(folder):
    from django.conf import settings
    from django.contrib.sessions.models import Session
    from django.core.management import call_command

    from tests.released.reading import stored_fields, what_it_says
    from tests.support.table import content

    call_command("migrate", verbosity=0)
    table = played()
    (folder / "campaign.tablescreen").write_bytes(content(table.referee.get("export-archive")))
    (folder / "rules.json").write_bytes(table.referee.get("export-pack").content)
    for name, facts in (("expected", what_it_says(table.id)), ("fields", stored_fields())):
        (folder / f"{name}.json").write_text(
            json.dumps(facts, indent=1, ensure_ascii=False) + "\n", "utf-8"
        )
    Session.objects.all().delete()
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        (folder / "database.sql.gz").write_bytes(
            gzip.compress("\n".join(database.iterdump()).encode())
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="tablescreen.site.settings", TABLESCREEN_DATA=data)
        django.setup()
        release = Path(__file__).with_name(version("tablescreen"))
        release.mkdir()
        main(release)
