from django import forms

from campaigns import limits
from campaigns.fields import CommaList
from rules.forms.fields import abilities


class ClassForm(forms.Form):
    name = forms.RegexField(
        r"^[^/,]*$",
        max_length=limits.NAME_LENGTH,
        strip=True,
        error_messages={"invalid": "A slash or a comma would make it two classes."},
    )
    features = CommaList(
        required=False,
        max_length=1000,
        help_text="Words that a task can favour, with commas: Pick Locks, Turn Undead.",
    )
    favoured_on = abilities("Favoured on every Check of")
