"""The WebSocket, on a real server."""

import re
from uuid import uuid4

import pytest
from websockets import ConnectionClosed, InvalidStatus

from campaigns.log.queries import LONGEST_REPLAY, PAGE
from tests.support.remote import VERSION, Remote


def test_hidden_facts_change_no_frame(demo):
    referee, player = Remote.referee(demo), Remote.player(demo)

    def heard(*commands):
        with player.follow(after=player.page().select_one("#live")["data-cursor"]) as phone:
            start = phone.next()["cursor"]
            for command in commands:
                referee.command(command)
            phone.until("Oda listens")
            counted = ("after", "cursor")
            frames = [frame | {n: frame[n] - start for n in counted} for frame in phone.frames]
            return re.sub(r"entry-[\w-]+|<time.*?</time>", "", str(frames))

    assert heard("oda listen 19") == heard(
        "faelen passing", "note a trap", "torch", "oda listen 2 vs 30"
    )


def test_who_gets_no_socket(demo):
    referee, player = Remote.referee(demo), Remote.player(demo)
    for person, options in (
        (player, {"campaign_side": referee.campaign_side}),
        (player, {"campaign_side": f"/player/{uuid4()}/"}),
        (player, {"campaign_side": "/nowhere/"}),
        (Remote(demo.url), {"campaign_side": player.campaign_side}),
        (referee, {"origin": "http://elsewhere.example"}),
        (referee, {"origin": "http://127.0.0.1:1"}),
        (referee, {"origin": "null"}),
        (referee, {"version": "earlier"}),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            person.follow(**options)


def test_a_page_from_before_an_upgrade_gets_the_refusal_that_reloads_it(table):
    pages = {"version": VERSION}, {"version": "earlier"}, {}
    answers = [table.player.get("news", top="", **page).status_code for page in pages]
    assert answers == [200, 404, 404]


def test_a_cursor_that_is_old_ahead_or_nonsense_gets_the_latest_page(demo):
    referee = Remote.referee(demo)
    for _ in range(LONGEST_REPLAY + 1):
        cursor = referee.command("d6")
    latest = [entry["entry"] for entry in referee.whole_log()][-PAGE:]
    for claim in (
        *({"after": after} for after in (0, cursor + 1, -5, "x", "", "9" * 40, "1.5")),
        {"after": cursor, "top": uuid4()},
        {"after": cursor, "top": "x"},
    ):
        with referee.follow(**claim) as screen:
            assert "whole" in screen.next(), claim
            assert (screen.cursor, screen.ids) == (cursor, latest)
    with referee.follow(after=cursor - 2, top=latest[-3]) as screen:
        screen.next()
        assert screen.ids == latest[-2:]


def test_signing_out_or_being_removed_closes_the_socket(demo):
    referee, ada, bo = Remote.referee(demo), Remote.player(demo), Remote.player(demo, "Bo")
    with ada.follow() as adas, bo.follow() as bos:
        adas.next(), bos.next()
        ada.post("/sign-out/")
        referee.post(referee.page("people/").select(".lines form")[-1]["action"], action="remove")
        referee.command("note after the door shut @e")
        for phone in (adas, bos):
            with pytest.raises(ConnectionClosed, match="4403"):
                phone.until("after the door shut")
