from django import forms

from rules.forms.fields import Ticked


class ClearOutForm(forms.Form):
    chosen = Ticked()
