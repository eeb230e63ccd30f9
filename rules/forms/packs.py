from collections.abc import Mapping

from django import forms

from campaigns.errors import Refused
from campaigns.models import Campaign
from campaigns.uploads import Upload, decoded
from rules import packs
from rules.pack_format import OPTIONAL_PACKS, Pack, read_pack, shipped_pack
from rules.shelf import Shelf


class PackForm(forms.Form):
    file = Upload(label="Rule pack", accept=".json,application/json", required=False)
    source = forms.CharField(required=False)
    pack = forms.CharField(required=False, widget=forms.HiddenInput)

    def chosen(self, own_campaigns: Mapping[str, Campaign]) -> Pack:
        data = self.cleaned_data
        if data["source"] in OPTIONAL_PACKS:
            return shipped_pack(data["source"])
        if data["source"] in own_campaigns:
            return packs.export_pack(Shelf(own_campaigns[data["source"]]))
        if data["file"]:
            return read_pack(decoded(data["file"].read()))
        if data["pack"]:
            return read_pack(data["pack"])
        raise Refused("Choose a file first.")
