"""What a stored campaign means, in a form that should outlast changes to the code."""

from pydantic_core import PydanticUndefined, to_jsonable_python

from campaigns import reading
from campaigns.audience import Side
from campaigns.doors import Door
from campaigns.models import Campaign
from campaigns.values import Value
from rules.describing import facts
from tablescreen.archive.format import TABLES
from tablescreen.table.records import read
from tablescreen.table.scene import Scene


def what_it_says(campaign_id):
    scene = Scene(Campaign.objects.get(pk=campaign_id))
    logs = {
        side: [
            [read(entry.body).summary(), entry.void]
            for entry in reading.entries(Door(side, campaign_id))
        ]
        for side in Side
    }
    return {
        **logs,
        "rows": {
            name: table.model.objects.filter(**{table.owner: campaign_id}).count()
            for name, table in TABLES.items()
        },
        "party": [
            [c.name, c.calling, c.health, c.status, *c.scores.values()] for c in scene.characters
        ],
        "rules": rules_of(scene.rules, {task.key: task.rule for task in scene.all_tasks}),
        "prep": [[prep.name, prep.rule.procedure.brief] for prep in scene.prep],
        "minute": scene.minute,
    }


def rules_of(rules, tasks):
    return {"campaign": facts(rules), **{key: facts(rule) for key, rule in tasks.items()}}


def stored_defaults(kind=Value):
    found = {}
    for subclass in kind.__subclasses__():
        for name, field in subclass.model_fields.items():
            if field.default is not PydanticUndefined:
                found[f"{subclass.__name__}.{name}"] = to_jsonable_python(field.default)
        found |= stored_defaults(subclass)
    return dict(sorted(found.items()))
