"""Tasks, saves, requests and plain dice."""

from tests.support.table import answers, triggered
from tests.tablescreen.evenings.steps import NAMES, Steps

OPEN_TASKS = ["climb", "lore", "track", "beast", "disarm", "locked", "heavy", "idol", "con"]
THREATS = ["poison", "wands", "magic stone", "breath", "spells"]


class Rolls(Steps):
    def openly_roll(self):
        task = self.open.choice(OPEN_TASKS)
        self.public_rolls.append(self.table.command(f"{self.who()} {task} {self.face()} +1 rope"))

    def openly_attempt(self):
        task = self.open.choice(["listen", "secret", "sneak", "find", "trapped", "first"])
        self.attempts.append(self.table.command(f"{self.who()} {task} {self.hidden_terms()} @a"))

    def openly_save(self):
        threat = self.open.choice(THREATS)
        self.public_rolls.append(self.table.command(f"{self.who()} save {threat} {self.face()}"))
        hidden = f"{self.secret.choice(THREATS)} {self.hidden_terms()} @a"
        self.attempts.append(self.table.command(f"{self.who()} save {hidden}"))

    def openly_save_beside_a_monster(self):
        spells = f"{self.table.task('saving-throws').uuid}:spells"
        monster = {
            "npc_name": f"Ghoul {self.face(self.secret)}",
            "npc_face": self.face(self.secret),
        }
        monster |= {"npc_target": self.face(self.secret)}
        self.table.roll(spells, "npc", pick=[3], face__3=self.face(), **monster)

    def openly_send_the_best(self):
        self.table.command("pip here", f"best listen vs {self.secret.choice([-20, 15, 60])}")

    def openly_search_together(self):
        self.table.command(f"{','.join(self.secret.sample(NAMES[:3], 3))} secret")

    def openly_pick_a_pocket(self):
        seat, watcher = self.seat(), {"watcher_face": self.face(self.secret)}
        watcher |= {"watcher_name": f"Merchant {self.face(self.secret)}"}
        face = {f"face__{seat}": self.face()}
        self.halves.append(self.table.roll("picking-pockets", seat, **face, **watcher))

    def openly_sneak_as_a_group(self):
        faces = {f"face__{seat}": self.face() for seat in (1, 2, 3)}
        watcher = {"watcher_face": self.face(self.secret), "audience": "everything"}
        self.table.roll("sneaking-around", "group", pick=[1, 2, 3], **faces, **watcher)

    def openly_answer_before_a_watcher(self):
        watcher = {"watcher_name": f"Merchant {self.face(self.secret)}"}
        self.referee.do("ask", who=2, **self.table.control_fields("picking-pockets", watcher))
        asked = self.table.campaign.roll_requests.get(title="Picking Pockets")
        reply = self.table.player.post("answer", asked, **answers({asked: self.face()}))
        self.verdicts_on_phones.append(triggered(reply)["verdict"]["text"])

    def openly_persuade(self):
        reaction = self.secret.choice(["", "Hostile", "Friendly"])
        faces = {"face__2": self.face(), "face__3": self.face()}
        self.table.roll("persuasion", "group", pick=[2, 3], reaction=reaction, **faces)

    def openly_argue_against_an_npc(self):
        npc = {"npc_name": f"Rival {self.face(self.secret)}", "npc_face": self.face(self.secret)}
        self.table.roll(
            "persuasion", "npc", pick=[3], face__3=self.face(), audience="everything", **npc
        )

    def openly_force_a_door(self):
        self.table.command(f"grub open {self.face()} with pip,oda")

    def openly_heal(self):
        dice = {
            "face__3": self.face(),
            "healing": self.open.randint(1, 4),
            "minutes": self.open.randint(1, 6),
        }
        self.table.command("brannoc hp -3", "fight over")
        self.public_rolls.append(self.table.roll("first-aid", 3, patient=1, **dice))

    def openly_ask(self):
        self.table.command("ask pip,oda climb")
        self.table.command("pip climb @n" if self.secret.random() < 0.5 else "note nothing")
        asked = self.table.campaign.roll_requests.filter(character__name="Oda", title="Climbing")
        self.table.other_player.answer(asked.get(), face=self.face())

    def openly_roll_dice(self):
        self.table.command(f"2d6+1 3,{self.open.randint(1, 6)}", "3d6 @a", "note a bell rings @e")
        self.table.command(f"d6 for secret{self.face(self.secret)} @a", "d8 3 for the weather")

    def openly_throw_dice_of_every_sort(self):
        self.table.command("2 in 6 3", "2xd66 1,2,3,4", "pip climb 9 +1d4=2", "oda hp -1d6 2")
        self.table.command(*self.secret.sample(["6x3d6 @n", "1d6! vs 8 @n", "d66 @n"], 2))

    def secretly_roll(self):
        task = self.secret.choice([*OPEN_TASKS, "first", "secret", "passing"])
        self.unseen.append(
            self.table.command(f"{self.who(self.secret)} {task} {self.hidden_terms()} @n")
        )

    def secretly_save(self):
        threat = self.secret.choice(THREATS)
        entry = self.table.command(f"{self.who(self.secret)} save {threat} @n")
        self.table.fix(entry, chosen_threat="fire")
        self.unseen.append(entry)

    def secretly_rob_a_character(self):
        self.table.roll(
            "picking-pockets", "npc", npc_name="Urchin", watcher=[self.seat(self.secret)]
        )

    def secretly_jot(self):
        self.table.command(self.secret.choice(["note the idol winks", "d% @n", "d6 @n"]))
