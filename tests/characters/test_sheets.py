from campaigns.lib import limits
from tests.support.factories import CharacterFactory
from tests.support.table import words


def test_only_the_name_is_required(table):
    table.referee.do("add-character", name="Wat")
    wat = table.character("Wat")
    assert (wat.seat, wat.level, wat.health, wat.status) == (8, 1, "", "here")
    assert table.says("wat climb 15") == "Wat, Climbing: Success, 15 against 15 (15, real die)."


def test_classes_take_the_campaigns_spelling_and_new_ones_join_it(table):
    table.referee.submit("add-character", name="Ash", classes="fighting man / M-U/Bard")
    assert table.character("Ash").classes == ["Fighter", "Magic-User", "Bard"]
    assert table.campaign.classes.filter(name="Bard").exists()


def test_a_bad_score_keeps_the_typing(table):
    page = table.referee.form("add-character")(name="Wat the Unready", strength=31)
    assert "less than or equal to 30" in words(page)
    assert 'value="Wat the Unready"' in page.text


def test_a_players_own_character_and_edits_show_in_the_log(table):
    table.player.submit("add-character", name="Nib", hit_points=4)
    table.player.submit("edit-character", table.character("Nib"), strength=18)
    assert (table.character("Nib").player.name, table.character("Nib").health) == ("Ada", "4/4")
    assert table.told() == "Ada edits Nib. STR none → 18"


def test_a_form_left_open_undoes_no_wound(table):
    save = table.player.form("edit-character", table.character("Pip"))
    table.command("pip hp -4", "pip away")
    save(backgrounds="locksmith, cook")
    pip = table.character("Pip")
    assert (pip.health, pip.status, pip.backgrounds) == ("7/11", "away", ["locksmith", "cook"])
    assert pip.player.name == "Ada"


def test_a_rename_makes_a_living_namesake_only_on_purpose(table):
    oda = table.character("Oda")
    table.referee.submit("edit-character", oda, name="ODA")
    page = table.referee.form("edit-character", oda)(name="pip", level=9)
    assert "Pip is in the party already" in words(page)
    assert "Save as a second Pip" in words(page)
    assert table.character("ODA").level != 9
    table.referee.form_in(page)(namesake="")
    assert table.character("pip").level == 9
    table.referee.submit("edit-character", oda, level=3)
    assert "could be Pip (seat 2) or pip" in table.referee.refused("command", command="pip climb")


def test_seats_never_renumber_by_themselves(table):
    entry = table.command("pip climb 9")
    table.referee.do("remove-character", table.character("Pip"))
    assert [c.seat for c in table.state.characters] == [1, 3, 4, 5, 6, 7]
    assert table.summary(entry).startswith("Pip, Climbing")
    table.referee.submit("edit-character", table.character("Tansy"), seat=1)
    assert (table.character("Tansy").seat, table.character("Brannoc").seat) == (1, 7)


def test_the_limit_on_characters_is_named(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 8)
    CharacterFactory(campaign=table.campaign)
    assert "at most 8 characters" in words(table.referee.form("add-character")(name="Wat"))


def test_a_class_can_be_renamed_given_features_and_favoured(table):
    fighter = table.campaign.classes.get(name="Fighter")
    table.referee.submit(
        "edit-class", fighter, name="Warrior", features="Pick Locks", favoured_on="CON"
    )
    assert table.character("Faelen").classes == ["Warrior", "Magic-User"]
    assert "(9 +1 level +1 CON +4 Warrior," in table.says("brannoc con 9")
    assert "(9 +5 Pick Locks," in table.says("brannoc locked 9")
    assert "still the class of Brannoc and Faelen" in words(
        table.referee.form("edit-class", fighter)(remove="")
    )


def test_a_hireling_in_one_form(table):
    table.referee.do("hire", name="Wat", level=0, strength=17, hit_points=3, roll="3d6")
    wat = table.character("Wat")
    assert (wat.strength, wat.health, wat.level) == (17, "3/3", 0)
    assert all(3 <= score <= 18 for score in wat.scores.values())


def test_a_character_is_handed_to_another_player(table):
    table.player.get("table")
    table.other_player.get("table")
    table.referee.do("adjust", table.character("Pip"), player=table.character("Oda").player.uuid)
    assert table.told() == "Bo now plays Pip."
    assert table.player.get("edit-character", table.character("Pip")).status_code == 403
