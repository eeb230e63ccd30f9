from django import forms

from campaigns.lib.uploads import TextOrFile, Upload

ROOM_EXAMPLE = """1. Wheel room
The floor is slick, and the hatch has swollen shut.
- Hatch: listen, opening doors 18
- Tripwire: find traps 18, disarm 15, save poison"""
EXAMPLE = f"""# The Old Mill
wandering: Mill vermin, 1 in 6 every 2 turns

{ROOM_EXAMPLE}

## Table: Mill vermin (1d6)
1-4 2d4 rats
5-6 A giant leech"""


class KeyForm(TextOrFile):
    text = forms.CharField(
        label="Key",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 15, "placeholder": EXAMPLE, "spellcheck": "false"}),
    )
    file = Upload(label="Or a file", required=False)
    opened_on = forms.CharField(widget=forms.HiddenInput, required=False)


class ChangeForm(forms.Form):
    action = forms.ChoiceField(label="Action", choices=[(a, a) for a in ("play", "remove")])
