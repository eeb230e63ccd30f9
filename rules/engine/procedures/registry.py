"""Every procedure, in the order in which the editor offers them."""

from functools import reduce
from operator import or_
from pkgutil import resolve_name
from typing import Annotated

from pydantic import Field, GetPydanticSchema

from rules.engine.procedures.base import Procedure

_CLASSES = [
    "check:Check",
    "obstacle:Obstacle",
    "under_score:UnderScore",
    "in_six:InSix",
    "percentile:Percentile",
    "save:Save",
]

PROCEDURES: dict[str, type[Procedure]] = {
    procedure.model_fields["kind"].default: procedure
    for procedure in (resolve_name(f"{__package__}.{name}") for name in _CLASSES)
}

_BY_KIND = Annotated[reduce(or_, PROCEDURES.values()), Field(discriminator="kind")]  # type: ignore[valid-type]
AnyProcedure = Annotated[Procedure, GetPydanticSchema(lambda _, schema_of: schema_of(_BY_KIND))]
"""A field that holds whichever procedure its `kind` names."""
