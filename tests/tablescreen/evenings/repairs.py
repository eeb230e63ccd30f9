"""Void, Fix, Reveal and the other tools of an entry."""

from functools import partial

from tests.tablescreen.evenings.steps import Steps


class Repairs(Steps):
    def openly_repair(self):
        if self.public_rolls:
            entry = self.open.choice(self.public_rolls)
            self.table.fix(entry, r0__face=self.face())
            self.table.repair(
                entry, self.open.choice(["void", "restore", "hide", "reveal", "apply"])
            )

    def openly_reveal(self):
        entry = self.table.command(f"{self.who()} climb {self.face()} @n")
        self.secretly_roll()
        self.table.repair(entry, "reveal")

    def openly_undo(self):
        self.table.command(f"{self.who()} secret", "undo")

    def openly_void_an_old_change(self):
        changes = [self.table.command(text) for text in ("pip hp -2", "turn 3", "pip level 2")]
        self.secretly_light_a_torch()
        self.table.command("pip hp +1", "turn")
        for entry in self.open.sample(changes, 2):
            self.table.repair(entry, "void")

    def openly_own_up_to_hidden_healing(self):
        """When it was rolled, and with what die, stays hidden."""
        dice = {"face__3": self.face(self.secret), "modifiers": "+40", "healing": 2, "minutes": 3}
        early = self.secret.random() < 0.5
        roll = partial(self.table.roll, "first-aid", 3, patient=1, audience="nothing", **dice)
        entry = roll() if early else None
        self.table.command("brannoc hp -3", "turn")
        entry = entry or roll()
        self.table.repair(entry, "apply")
        self.table.fix(entry, r0__healing=self.secret.randint(1, 4))

    def secretly_fix(self):
        if entries := self.attempts + self.unseen:
            changes = {"r0__face": self.face(self.secret), "r0__verdict": "success"}
            entry = self.secret.choice(entries)
            before = self.table.summary(entry)
            if self.table.fix(entry, **changes) != before and self.secret.random() < 0.5:
                self.table.command("undo")

    def secretly_move_a_roll(self):
        if self.unseen:
            task = self.table.task(self.secret.choice(["first-aid", "secret-doors", "tracking"]))
            changes = {
                "task": task.uuid,
                "r0__who": self.table.character(self.who(self.secret)).uuid,
            }
            self.table.fix(self.secret.choice(self.unseen), **changes)

    def secretly_fix_the_other_half(self):
        if self.halves:
            self.table.fix(self.secret.choice(self.halves), w0__face=self.face(self.secret))

    def secretly_flag(self):
        if entries := self.public_rolls + self.attempts:
            self.table.repair(self.secret.choice(entries), "flag")

    def secretly_void(self):
        if self.unseen:
            self.table.repair(
                self.secret.choice(self.unseen), self.secret.choice(["void", "restore"])
            )
