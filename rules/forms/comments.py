from django import forms

from campaigns.lib.fields import LongText


class CommentForm(forms.Form):
    text = LongText(label="Your comment", rows=2, required=True)
