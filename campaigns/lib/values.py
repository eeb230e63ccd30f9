"""Frozen values that can be stored as JSON."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, model_serializer


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def stored(self) -> dict[str, Any]:
        """Defaults are left out, so every default is part of the stored format."""
        plain = self.model_dump(mode="json", exclude_defaults=True)
        # `but` does not validate, and one row that cannot be read would break a page for good.
        self.model_validate(plain)
        return plain


class Tagged(Value):
    """One of several kinds of value that share a column. It always stores which it is."""

    kind: str

    @model_serializer(mode="wrap")
    def _with_kind(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {"kind": self.kind, **serialize(self)}
