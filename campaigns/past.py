"""Rows as they stood at an earlier moment, so that an old entry keeps the facts of its day."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Min, QuerySet
from django.db.models.fields.json import KT

from campaigns.models import Campaign, PastValues


@dataclass(frozen=True)
class Past:
    """The past of one model, whose rows have a campaign and a UUID."""

    kind: PastValues.Kind
    fields: tuple[str, ...]

    def values(self, row: Any) -> dict[str, Any]:
        return {name: getattr(row, name) for name in self.fields}

    def create(self, row: Any) -> None:
        row.save()
        self._keep(row, is_beginning=True)

    def update(self, row: Any, changes: Mapping[str, Any]) -> bool:
        """Returns whether anything changed."""
        changed = [name for name, value in changes.items() if getattr(row, name) != value]
        if changed:
            self._keep(row)
            for name in changed:
                setattr(row, name, changes[name])
            row.save(update_fields=changed)
        return bool(changed)

    def delete(self, row: Any) -> None:
        self._keep(row)
        row.delete()

    def at(self, campaign: Campaign, moment: datetime) -> dict[UUID, PastValues]:
        """For each row that has been added, changed or removed since."""
        since = self._rows(campaign.pk).filter(until__gte=moment)
        earliest = since.values("subject").annotate(first=Min("pk")).values("first")
        return {past.subject: past for past in PastValues.objects.filter(pk__in=earliest)}

    def opening(self, row: Any) -> dict[str, Any]:
        """The values that a row began with."""
        first = self._rows(row.campaign_id).filter(subject=row.uuid).order_by("pk").first()
        return first.values if first else self.values(row)

    def former_names(self, campaign: Campaign, uuids: Collection[UUID]) -> set[tuple[UUID, str]]:
        rows = self._rows(campaign.pk).filter(subject__in=uuids)
        return set(rows.values_list("subject", KT("values__name")).distinct()) if uuids else set()

    def _rows(self, campaign_id: UUID) -> QuerySet[PastValues]:
        return PastValues.objects.filter(campaign=campaign_id, kind=self.kind)

    def _keep(self, row: Any, *, is_beginning: bool = False) -> None:
        PastValues.objects.create(
            campaign_id=row.campaign_id,
            kind=self.kind,
            subject=row.uuid,
            values=self.values(row),
            is_beginning=is_beginning,
        )
