"""Rows as they stood at an earlier moment, so that an old entry keeps the facts of its day."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Min, QuerySet

from campaigns.lib import batch
from campaigns.models import Campaign, PastValues


def _earliest(rows: QuerySet[PastValues]) -> QuerySet[Any, Any]:
    return rows.values("subject").annotate(first=Min("pk")).values("first")


@dataclass(frozen=True)
class Past:
    """The past of one model, whose rows have a campaign and a UUID."""

    kind: PastValues.Kind
    fields: tuple[str, ...]

    def values(self, row: Any) -> dict[str, Any]:
        return {name: getattr(row, name) for name in self.fields}

    def create(self, *rows: Any) -> None:
        if rows:
            type(rows[0]).objects.bulk_create(rows)
            self._keep(rows, is_beginning=True)

    def update_all(self, updates: Iterable[tuple[Any, Mapping[str, Any]]]) -> bool:
        """In two statements, with each row named once. Returns whether anything changed."""
        changing = [
            (row, changed)
            for row, changes in updates
            if (changed := {k: v for k, v in changes.items() if getattr(row, k) != v})
        ]
        rows = [row for row, _ in changing]
        self._keep(row for row, changed in changing if not changed.keys().isdisjoint(self.fields))
        for row, changed in changing:
            for name, value in changed.items():
                setattr(row, name, value)
        batch.update_all(rows, sorted({name for _, changed in changing for name in changed}))
        return bool(rows)

    def delete(self, *rows: Any) -> None:
        if rows:
            self._keep(rows)
            type(rows[0]).objects.filter(pk__in=[row.pk for row in rows]).delete()

    def at(self, campaign: Campaign, moment: datetime) -> dict[UUID, PastValues]:
        """For each row that has been added, changed or removed since."""
        since = self._rows(campaign.pk).filter(until__gte=moment)
        return {past.subject: past for past in PastValues.objects.filter(pk__in=_earliest(since))}

    def openings(self, rows: Sequence[Any]) -> dict[UUID, dict[str, Any]]:
        """The values that each row began with."""
        if not rows:
            return {}
        own = self._rows(rows[0].campaign_id).filter(subject__in=[row.uuid for row in rows])
        first = PastValues.objects.filter(pk__in=_earliest(own)).values_list("subject", "values")
        return {row.uuid: self.values(row) for row in rows} | dict(first)

    def _rows(self, campaign_id: UUID) -> QuerySet[PastValues]:
        return PastValues.objects.filter(campaign=campaign_id, kind=self.kind)

    def _keep(self, rows: Iterable[Any], *, is_beginning: bool = False) -> None:
        PastValues.objects.bulk_create(
            PastValues(
                campaign_id=row.campaign_id,
                kind=self.kind,
                subject=row.uuid,
                values=self.values(row),
                is_beginning=is_beginning,
            )
            for row in rows
        )
