"""What tasks have been called, and which have always been there to call."""

from collections.abc import Sequence

from django.db.models.fields.json import KT

from rules.models import Revision, Task


def former_names(tasks: Sequence[Task]) -> list[tuple[Task, str]]:
    revised = {task.pk: task for task in tasks if task.version > 1}
    return [(revised[pk], old) for pk, _, old, new in _names(list(revised)) if old and old != new]


def always_there(tasks: Sequence[Task]) -> list[Task]:
    """Those that have not been added, renamed or restored since the campaign began."""
    rows = _names([task.pk for task in tasks])
    newer = {pk for pk, verb, old, new in rows if old != new or verb == Revision.Verb.RESTORED}
    return [task for task in tasks if task.pk not in newer]


def _names(task_ids: list[int]) -> list[tuple[int, str, str | None, str]]:
    """Each revision's task and verb, with the name before and after it."""
    if not task_ids:
        # Even a query that is never sent takes time to build, and this is on a roll's path.
        return []
    revisions = Revision.objects.filter(task__in=task_ids)
    return list(revisions.values_list("task", "verb", KT("before__name"), KT("after__name")))
