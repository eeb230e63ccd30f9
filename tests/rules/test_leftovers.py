"""One player cannot use up the table's room, and what they leave can be cleared out."""

from campaigns.lib import limits
from tests.support.growth import add_characters
from tests.support.table import words


def member(table, name):
    return table.campaign.members.get(name=name)


def test_a_player_adds_only_their_share_of_characters(table):
    table.player.get("table")
    add_characters(table, limits.PLAYERS_CHARACTERS - 1, added_by=member(table, "Ada").uuid)
    table.player.submit("add-character", name="Last")
    assert "at most 30 characters" in words(table.player.form("add-character")(name="Extra"))
    table.other_player.submit("add-character", name="Extra")
    table.referee.submit("add-character", name="Given", player=member(table, "Ada").uuid)


def test_a_player_adds_only_their_share_of_classes(table):
    pip, guilds = table.character("Pip"), [f"Guild {n}" for n in range(limits.PLAYERS_CLASSES)]
    table.player.submit("edit-character", pip, classes="/".join(guilds))
    refused = table.player.form("edit-character", pip)(classes="Bard")
    assert "at most 10 classes. Ask the Referee to add Bard." in words(refused)
    table.referee.submit("add-class", name="Bard")
    table.player.submit("edit-character", pip, classes="Bard")


def test_a_player_has_only_their_share_of_proposals_open(table, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS_PROPOSALS", 1)
    climbing, change = table.task("climbing"), {"difficulty": 9, "reason": "Mud", "propose": ""}
    table.player.submit("edit-task", climbing, **change)
    assert "of yours can wait" in words(table.player.form("edit-task", climbing)(**change))
    table.other_player.submit("edit-task", climbing, **change)


def test_what_a_removed_player_added_goes_with_one_press(table):
    for name, classes in (("Spam", "Spammer"), ("Lute", "Bard"), ("Wisp", "Ghost")):
        table.player.submit("add-character", name=name, classes=classes)
    table.other_player.submit("add-character", name="Nib", classes="Tinker")
    table.player.submit("edit-task", table.task("climbing"), difficulty=9, reason="Mud", propose="")
    table.referee.submit("edit-character", table.character("Grub"), classes="Bard")
    roll = table.command("spam climb 9")
    table.referee.do("change-member", member(table, "Ada"), action="remove")
    table.referee.submit("clear-out")
    state = table.state
    assert [c.name for c in state.characters if c.seat > 7 or c.name == "Pip"] == ["Pip", "Nib"]
    assert {c.name for c in state.classes} & {"Spammer", "Bard", "Ghost", "Tinker"} == {
        *("Bard", "Tinker")
    }
    assert table.campaign.proposals.get().state == "declined"
    assert "Spam, Lute and Wisp leave the party." in table.other_player.reads()
    assert any("Name Wisp, Class Ghost" in line for line in table.referee.reads())
    assert "Spam, Climbing: Success" in table.fix(roll, r0__face=19)


def test_clearing_out_spares_the_claimed_and_refuses_a_class_in_use(table):
    send, oda = table.referee.form("clear-out"), table.character("Oda")
    thief = table.campaign.classes.get(name="Thief")
    assert "still the class of Pip" in words(send(chosen=[oda.uuid, thief.uuid]))
    table.other_player.get("table")
    send(chosen=[oda.uuid, table.character("Grub").uuid])
    assert {"Oda", "Grub"} & set(table.state.names) == {"Oda"}
