from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.forms.renderers import TemplatesSetting

from campaigns import limits
from campaigns.errors import Refused, TooFast
from campaigns.models import Campaign, GameSession, User


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@contextmanager
def refusals_shown_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Turns a refusal into an error on the form, so that the user keeps their typing."""
    try:
        yield
    except TooFast:
        raise
    except Refused as refusal:
        form.add_error(field, str(refusal))


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form that has no page of its own, or a refusal with its first error."""
    for name, errors in form.errors.items():
        raise Refused(f"{form[name].label}: {errors[0]}" if name in form.fields else errors[0])
    return form.cleaned_data


class SavesChangesOnly(forms.BaseForm):
    """Remembers what it showed, so that left open it overwrites nothing that it did not touch."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.remember_what_is_shown()

    def remember_what_is_shown(self) -> None:
        for field in self.fields.values():
            field.show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        data = cleaned(self)
        return {name: data[name] for name in self.changed_data if name in data}


class CommaList(forms.CharField):
    """Words that the user separates with commas."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        words = [word.strip() for word in super().clean(value).split(",") if word.strip()]
        if any(len(word) > limits.NAME_LENGTH for word in words):
            raise forms.ValidationError(f"Each can be at most {limits.NAME_LENGTH} characters.")
        return words


class LongText(forms.CharField):
    def __init__(self, *, rows: int = 3, required: bool = False, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(max_length=limits.NOTE_LENGTH, widget=widget, required=required, **kwargs)

    def to_python(self, value: Any) -> str:
        # Browsers count a line break as one character and send it as two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": "Your name"}
        help_texts = {"username": "You sign in with it, and your players see it."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }


class JoinForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=limits.NAME_LENGTH,
        help_text="Yours, not your character's.",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )


class NewCampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Campaign
        fields = ["name", "game"]
        labels = {"name": "Campaign name"}
        help_texts = {"game": "It sets the classes and the modifier table. You can edit both."}
        widgets = {"name": forms.TextInput({"autofocus": True}), "game": forms.RadioSelect}


class SettingsForm(SavesChangesOnly, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Campaign
        fields = ["name", "rule_editors", "players_see_clock", "players_roll", "wandering_checks"]
        labels = {
            "name": "Campaign name",
            "rule_editors": "Who edits the rules",
            "players_see_clock": "Players see the game clock",
            "players_roll": "Players may roll their own open checks and plain dice",
            "wandering_checks": "Check in private for wandering monsters as turns pass",
        }
        widgets = {"rule_editors": forms.RadioSelect}


class SessionForm(SavesChangesOnly, forms.ModelForm):  # type: ignore[type-arg]
    summary = LongText(rows=6)

    class Meta:
        model = GameSession
        fields = ["title", "summary", "summary_shared"]
        labels = {"summary_shared": "Players may read the summary"}
        help_texts = {"title": "Players see the title."}
