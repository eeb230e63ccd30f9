"""CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io

from campaigns.lib.errors import Refused
from characters.importing.drafts import Findings
from characters.importing.tables import read_rows

SNIFFED_CHARACTERS = 8000


def read_delimited(text: str) -> Findings | None:
    """None if the text has no header, and so is no table."""
    # Loading it takes a fifth of a server's start, and most servers never import a party.
    import clevercsv

    # The sniffer looks for web addresses, which takes it minutes in a long run of dots.
    sample = text[:SNIFFED_CHARACTERS].replace(".", " ").replace(":", " ")
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=",;\t")
    lines = io.StringIO(text, newline=None)
    rows = csv.reader(
        lines, delimiter=(dialect and dialect.delimiter) or ",", skipinitialspace=True
    )
    try:
        findings = read_rows(rows)
    except csv.Error as error:
        raise Refused(f"Line {rows.line_num} cannot be read: {error}.") from None
    for draft in findings.drafts if findings else ():
        # One quotation mark left open would swallow the rows below it.
        if any(
            cell.count("\n") and cell.count(rows.dialect.delimiter) > 2
            for cell in draft.cells.values()
        ):
            raise Refused(f"{draft.place} has a quotation mark that is never closed.")
    return findings
