"""The table's small forms."""

from django import forms

from campaigns import limits
from campaigns.forms import LongText
from campaigns.models.logs import AUDIENCES


class NoteForm(forms.Form):
    text = LongText(label="Note", required=True)
    public = forms.BooleanField(required=False)


class DiceForm(forms.Form):
    dice = forms.CharField(label="Dice", max_length=limits.COMMAND_LENGTH)
    faces = forms.CharField(label="Real dice", required=False, max_length=limits.DICE * 6)
    audience = forms.ChoiceField(choices=AUDIENCES, required=False)


class ClockForm(forms.Form):
    day = forms.IntegerField(label="Day", required=False)
    time = forms.TimeField(label="Time", input_formats=["%H:%M", "%H.%M", "%H%M"])


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(label="Minutes")


class TimerForm(forms.Form):
    name = forms.CharField(label="Timer", max_length=limits.NAME_LENGTH)
    turns = forms.IntegerField(label="Turns")
