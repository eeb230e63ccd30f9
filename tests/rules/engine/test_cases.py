"""Expected results that a separate program computed from the rules."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

from characters.modifiers import TABLES
from characters.sheet import Ability, Sheet
from rules.engine.campaign_rules import CampaignRules
from rules.engine.odds import odds
from rules.engine.procedures.check import Check
from rules.engine.procedures.obstacle import Obstacle
from rules.engine.prospect import Circumstances, Ruling, Term


def cases(name):
    with (Path(__file__).parents[2] / "data" / name).open() as file:
        return list(csv.DictReader(file))


def scores(case):
    return {Ability.STR: int(case["score"])} if case["score"] else {}


def assert_odds(prospect, case):
    needs = int(case["needs"]) if case["needs"].isdecimal() else None
    assert (odds(prospect).needs, odds(prospect).chance) == (
        needs,
        Fraction(int(case["chance"]), 20),
    )


@pytest.mark.parametrize("case", cases("checks.csv"))
def test_check(case):
    favoured = ("Thief",) * int(case["favoured"])
    check = Check(ability="STR", difficulty=case["difficulty"], favoured=favoured)
    prospect = check.prospect(
        Sheet(level=int(case["level"]), scores=scores(case), classes=("Thief",)),
        CampaignRules(modifiers=TABLES[case["table"]]),
        Circumstances(modifiers=(Term(value=case["circumstance"]),)),
    )
    verdict = prospect.judge(int(case["face"]))
    assert (verdict.total, verdict.outcome) == (int(case["total"]), case["outcome"])
    assert_odds(prospect, case)


@pytest.mark.parametrize("case", cases("obstacles.csv"))
def test_obstacle(case):
    obstacle = Obstacle(
        ability="STR",
        minimum=case["minimum"],
        roll=case["target"],
        automatic_for=("Fighter" if case["class_allowed"] == "1" else "Cleric",),
        favoured=("porter",) * int(case["favoured"]),
    )
    prospect = obstacle.prospect(
        Sheet(level=9, scores=scores(case), classes=("Fighter",), backgrounds=("porter",)),
        CampaignRules(modifiers=TABLES["ll"]),
        Circumstances(ruling=Ruling(case["ruling"] if case["equipped"] == "1" else "unequipped")),
    )
    outcome = prospect.settled or prospect.judge(int(case["face"])).outcome
    assert outcome == case["outcome"]
    assert_odds(prospect, case)
