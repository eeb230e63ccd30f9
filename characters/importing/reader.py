"""Choosing the reader by what a file holds, whatever it is called."""

import re

from campaigns.lib.errors import Refused
from campaigns.lib.uploads import decoded
from characters.importing.delimited import read_delimited
from characters.importing.drafts import Findings
from characters.importing.foundry import read_actors
from characters.importing.stat_lines import read_stat_lines

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_file(data: bytes) -> Findings:
    if data.startswith(OLD_EXCEL):
        raise Refused("That is an old .xls file, or one with a password. Save it as .xlsx or CSV.")
    if not data.startswith(ZIP):
        return read_text(decoded(data))
    # Loading openpyxl takes a sixth of a server's start, and most servers never read a workbook.
    from characters.importing.workbooks import read_workbook

    return _with_somebody(read_workbook(data))


def read_text(text: str) -> Findings:
    if "\0" in text:
        raise Refused("That is not text or an .xlsx workbook: it holds null bytes.")
    # As copied from a chat.
    text = re.sub(r"^```\w*\s*?$", "", text, flags=re.MULTILINE)
    text = re.sub(r"^\|(.*)\| *\r?$", _markdown_row, text, flags=re.MULTILINE)
    if re.match(r"\s*(\{|\[\s*\{)", text):
        return read_actors(text)
    return _with_somebody(read_delimited(text) or read_stat_lines(text))


def _markdown_row(row: re.Match[str]) -> str:
    return row[1].replace("|", "\t") if row[1].strip("|-: ") else ""


def _with_somebody(findings: Findings) -> Findings:
    if not findings.drafts:
        raise Refused(
            "No character was found. A table needs a header row (Name, Class, STR…) with rows "
            "below it, and a stat line needs labels (Str 16, Dex 10…)."
        )
    return findings
