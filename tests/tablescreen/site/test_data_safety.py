"""With no settings, the data outlasts a stop, a lost file and a move to another machine."""

import gzip
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from websockets import ConnectionClosed

from tests.support.remote import Remote
from tests.support.server import COMMAND, Server, environment, eventually, run

RELEASED = Path(__file__).parents[2] / "released" / "0.1.0" / "database.sql.gz"


@pytest.fixture
def data(sqlite_data):
    return sqlite_data


def notes_in(file):
    """Those that the file holds by itself, whatever lies beside it."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        rows = database.execute("SELECT words FROM campaigns_entry WHERE kind = 'note'")
        return [words for (words,) in rows]


def is_in(person, server):
    page = person.at(server).http.get(person.campaign_side)
    return (page.status_code, page.url.path) == (200, person.campaign_side)


def restore(data, file, *options, **variables):
    result = run(data, *options, "restore", file, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_a_stop_leaves_the_database_file_whole_by_itself(data, how):
    with Server(data, "--demo") as server:
        referee = Remote.referee(server)
        with referee.follow():
            referee.command("note kept")
            server.stop(how)
    assert notes_in(data / "demo.sqlite3") == ["kept"]
    assert (server.process.returncode, "Traceback" in server.console) == (0, False)


def test_so_does_a_closed_terminal(data):
    window, terminal = os.openpty()
    command = [*COMMAND, "--demo", "--no-browser", "--host=127.0.0.1", "--port=0"]

    def in_the_terminal():
        os.login_tty(terminal)
        # A run under nohup would hand down its deafness.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    process = subprocess.Popen(command, env=environment(data), preexec_fn=in_the_terminal)
    os.close(terminal)
    try:
        with os.fdopen(window) as console:
            link = next(line.split()[1] for line in console if line.startswith("Referee:"))
            referee = Remote(link.partition("/link/")[0])
            referee.campaign_side = referee.http.get(link).url.path
            referee.command("note kept")
        process.wait(30)
    finally:
        process.kill()
    assert notes_in(data / "demo.sqlite3") == ["kept"]


def test_phones_follow_a_backup_to_a_new_machine_but_not_past_a_change_of_key(data, tmp_path):
    backup, new, copied = tmp_path / "backup", tmp_path / "new", tmp_path / "copied"
    with Server(data, "--demo") as server:
        player = Remote.player(server)
        run(data, "--demo", "backup", backup)
    copied.mkdir()
    shutil.copy(backup, copied / "demo.sqlite3")
    with Server(copied, "--demo") as by_hand:
        assert is_in(player, by_hand)
    restore(new, backup, "--demo")
    with Server(new, "--demo") as moved:
        assert is_in(player, moved)
        assert httpx.get(server.referee_link.replace(server.url, moved.url)).status_code == 410
    (new / "secret-key").write_text("another\n")
    assert "everyone must sign in again" in restore(new, backup, "--demo")
    with Server(new, "--demo") as moved:
        assert not is_in(player, moved)


def test_a_key_from_the_environment_is_in_no_file(data):
    with Server(data, "--demo", TABLESCREEN_SECRET_KEY="kept elsewhere") as server:
        server.stop(signal.SIGTERM)
    assert list((data / "backups").iterdir())
    assert not any(b"kept elsewhere" in f.read_bytes() for f in data.rglob("*") if f.is_file())


@pytest.mark.parametrize("fate", ["sound", "damaged", "missing"])
def test_a_restore_lets_nobody_back_in_whatever_became_of_the_database(data, tmp_path, fate):
    backup = tmp_path / "backup"
    with Server(data, "--demo") as server:
        referee = Remote.referee(server)
        ada, bo, cy = (Remote.player(server, name) for name in ("Ada", "Bo", "Cy"))
        run(data, "--demo", "backup", backup)
        page, invitation = referee.page("people/"), httpx.URL(server.players_link).path
        with bo.follow() as socket:
            referee.press(page.select(".phones form")[1], "lost")
            referee.command("note unheard @e")
            with pytest.raises(ConnectionClosed, match="4403"):
                socket.until("unheard")
        referee.press(page.select(".phones form")[2], "remove")
        referee.post(f"{referee.campaign_side}people/invitation/")
    if fate != "sound":
        for file in data.glob("demo.sqlite3*"):
            file.unlink()
    if fate == "damaged":
        (data / "demo.sqlite3").write_bytes(b"ruined" * 1000)
    said = restore(data, backup, "--demo")
    if fate == "sound":
        assert notes_in(Path(said.split("kept as ")[1].strip())) == ["unheard"]
    with Server(data, "--demo") as server:
        assert [is_in(person, server) for person in (ada, bo, cy)] == [True, False, False]
        assert httpx.get(server.url + invitation).status_code == 410


def test_nor_does_a_backup_from_the_first_release(tmp_path):
    data = tmp_path / "data"
    backup, present = tmp_path / "backup", data / "tablescreen.sqlite3"
    with closing(sqlite3.connect(backup)) as database:
        database.executescript(gzip.decompress(RELEASED.read_bytes()).decode())
        database.executescript("INSERT INTO django_session VALUES ('out', '', '2999-01-01')")
    data.mkdir()
    shutil.copy(backup, present)
    with closing(sqlite3.connect(present)) as database:
        database.executescript("""
            DELETE FROM django_session WHERE session_key = 'out';
            UPDATE campaigns_campaign SET invitation = 'replaced';
            UPDATE campaigns_user SET password = 'changed' WHERE username = 'Rhea';
            DELETE FROM campaigns_member WHERE id = (SELECT max(id) FROM campaigns_member);
        """)

    def access():
        with closing(sqlite3.connect(present)) as database:
            return [
                database.execute(f"SELECT {columns} ORDER BY 1").fetchall()
                for columns in (
                    "session_key FROM django_session",
                    "invitation FROM campaigns_campaign",
                    "password FROM campaigns_user",
                    "name, role FROM campaigns_member",
                )
            ]

    before = access()
    restore(data, backup)
    assert access() == before


def test_backups_are_made_at_start_at_a_sessions_end_and_before_a_deletion(data, database_url):
    def made(occasion):
        return list((data / "backups").glob(f"*-auto-{occasion}.{suffix}"))

    suffix = "tablescreen" if database_url else "sqlite3"
    with Server(data, "--demo", DATABASE_URL=database_url) as server:
        referee = Remote.referee(server)
        referee.command("pip climb"), referee.command("end session")
        eventually(lambda: made("session-end"))
        referee.command("note the last word")
        referee.post(f"{referee.campaign_side}settings/delete/", name="The Barrow of Hethe")
        assert not is_in(referee, server)
    (last,) = made("before-deletion")
    if database_url:
        assert b"the last word" in gzip.decompress(last.read_bytes())
    else:
        assert (len(made("start")), notes_in(last)) == (1, ["the last word"])


def test_a_failed_backup_stops_no_play(data):
    (data / "backups").write_text("in the folder's way")
    with Server(data, "--demo") as server:
        referee = Remote.referee(server)
        referee.command("pip climb"), referee.command("end session")
        eventually(lambda: "(session-end) failed" in server.console)
        assert referee.command("pip climb")


def test_only_its_owner_can_read_the_data_in_an_open_folder(tmp_path):
    def open_to_others():
        files = [*data.glob("*.sqlite3*"), *data.glob("*.jsonl"), *data.glob("backups/*")]
        return [f.name for f in (*files, data / "secret-key") if f.stat().st_mode & 0o077]

    data = tmp_path / "data"
    data.mkdir()
    data.chmod(0o755)
    with Server(data, "--demo") as server:
        Remote.player(server).post("/sign-out/")
        eventually(lambda: list(data.glob("backups/*.sqlite3")))
        assert (data / "demo.sqlite3-wal").exists()
        assert open_to_others() == []
    for file in (*data.glob("*.*"), *data.glob("backups/*"), data / "secret-key"):
        file.chmod(0o644)
    run(data, "--demo", "backup")
    assert open_to_others() == []
