from datetime import UTC, datetime, timedelta

import pytest

from campaigns.models import Campaign
from tablescreen.archive import automatic_backups, rotation
from tests.support.table import words
from tests.tablescreen.archive.test_archives import imported


@pytest.fixture
def backups(settings, tmp_path):
    settings.BACKUPS_FOLDER = tmp_path / "backups"
    return settings.BACKUPS_FOLDER


def delete(table):
    return table.referee.form("delete-campaign")(name=table.campaign.name)


def test_a_burst_pushes_out_no_earlier_day_or_month():
    daily = [datetime(2030, 1, 1, tzinfo=UTC) + timedelta(days=n) for n in range(200)]
    burst = [daily[-1] + timedelta(seconds=n) for n in range(1, 100)]
    held = set()
    for moment in daily + burst:
        held = rotation.kept({*held, moment})
    months = {datetime(2030, month, 1, tzinfo=UTC) for month in (5, 6, 7)}
    assert held == {*months, *daily[-3:], *burst[-5:]}


def test_rotation_touches_only_its_own_series(table, backups):
    backups.mkdir()
    names = ("20200101-000000-000000-backup", "20200101-000000-000000-auto-session-end")
    others = {backups / f"campaign-{table.id}-{name}.tablescreen" for name in names}
    others.add(backups / f"campaign-{table.id}-keep-auto-before-deletion.tablescreen")
    for file in others:
        file.touch()
    for _ in range(8):
        automatic_backups.before_deletion(table.id)
    assert others <= set(backups.iterdir())
    assert len(set(backups.iterdir()) - others) == 6


def test_with_no_sqlite_file_a_deleted_campaign_comes_back_from_its_archive(table, backups):
    table.command("note the last word")
    delete(table)
    (file,) = backups.iterdir()
    assert "the last word" in imported(table.referee.user, file.read_bytes()).referee.reads()[0]


def test_a_failed_backup_stops_a_deletion(table, backups):
    backups.write_text("in the folder's way")
    assert "Not deleted, because no backup could be made" in words(delete(table))
    assert Campaign.objects.exists()


def test_a_roll_that_the_backup_missed_stops_a_deletion(table, backups, monkeypatch):
    monkeypatch.setattr(automatic_backups, "before_deletion", lambda _: table.command("d6"))
    assert "Press again" in words(delete(table))
    assert Campaign.objects.exists()
