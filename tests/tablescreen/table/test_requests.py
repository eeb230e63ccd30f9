from tests.support.table import words


def test_a_request_waits_on_its_own_phone_with_its_terms(table):
    table.player.get("table")
    table.command("ask pip climb +1 rope vs 18")
    for page in ("table", "me", "rules"):
        assert "asks Pip for Climbing+6 against 18, you need 12" in words(table.player.get(page))
    assert "asks" not in words(table.other_player.get("table"))


def test_the_first_answer_stands(table):
    table.command("ask pip climb +1 rope")
    request = table.campaign.roll_requests.get()
    assert "1 to 20, not 21" in table.player.refused("answer", request, face=21)
    table.player.do("answer", request, face=9)
    assert "made already" in table.referee.refused("answer", request, face=20)
    assert table.told().endswith("(9 +2 level -1 STR +4 Thief +1 rope, real die).")


def test_secret_rolls_are_not_offered_to_phones(table):
    assert table.desk("climbing").select("#ask")
    assert not table.desk("listening-at-doors").select("#ask")
    asked = {"task": table.task("listening-at-doors").uuid, "who": "group"}
    assert "only for open rolls" in table.referee.refused("ask", **asked)


def test_one_request_can_be_cancelled(table):
    table.command("ask pip climb", "ask pip lore")
    table.referee.do("cancel-request", table.campaign.roll_requests.last())
    assert [request.title for request in table.scene.requests] == ["Climbing"]


def test_players_roll_unasked_only_if_allowed_and_only_in_the_open(table):
    pip, climb, listen = (
        table.character("Pip"),
        table.task("climbing"),
        table.task("listening-at-doors"),
    )
    assert table.player.post("roll-own", pip, climb).status_code == 403
    assert table.player.post("dice", dice="d6").status_code == 403
    table.set(players_roll=True)
    table.player.do("roll-own", pip, climb)
    assert table.told().startswith("Pip, Climbing")
    table.player.do("dice", dice="d6", audience="nothing")
    assert table.told().startswith("Ada rolls 1d6")
    assert table.player.post("roll-own", pip, listen).status_code == 403


def test_me_shows_the_bonus_and_chance_on_every_task(table):
    me = words(table.player.get("me"))
    assert "Climbing +5 10 55%" in me
    assert "Locked Chest +5 6 75%" in me
    assert "Passing a Secret Door" not in me


def test_a_television_never_shows_the_referees_log(table):
    table.command("note the idol winks", "oda listen")
    page = table.referee.client.get(table.referee.url("television"), follow=True)
    assert "Oda listens." in words(page)
    assert "idol" not in page.text
