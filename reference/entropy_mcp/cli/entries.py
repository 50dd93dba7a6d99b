"""The options that say where a list comes from, and how to change it before the draw."""

import click

from entropy_core.encoding import Object

from ..lists.lists import EntryList
from ..lists.options import SOURCE_OPTIONS, read_with_options
from .common import options
from .terminal import say

FILE_OPTIONS = (
    "column",
    *SOURCE_OPTIONS,
    "by_row",
    "heading_rows",
    "bonus",
    "skip_blank",
    "hidden_rows",
    "last_row",
)
EDIT_OPTIONS = "exclude", "merge_duplicates", "keep_duplicates", "as_chances", "as_typed"

source_options = options(
    click.option("--no-header", is_flag=True, help="Every line is an entry. Columns are then numbered from 1."),
    click.option(
        "--format", "file_format", type=click.Choice(["text", "table", "sheet", "json"]), help="Default: by file name."
    ),
    click.option("--sheet", metavar="NAME", help="Which sheet of a spreadsheet."),
    click.option("--charset", metavar="NAME", help="The file's encoding, such as cp1252, if not UTF-8 or UTF-16."),
    click.option(
        "--quotes", type=click.Choice(["text", "csv"]), help="Whether quotation marks are text, or enclose cells."
    ),
)
list_options = options(
    click.option("--column", metavar="NAME", multiple=True, help="The column of entries. Several are joined."),
    click.option("--by-row", is_flag=True, help="Draw a table's rows by number, where no column names them."),
    source_options,
    click.option("--bonus", metavar="COLUMN", help="Each entry has one chance, plus this column, which may be blank."),
    click.option("--skip-blank", is_flag=True, help="Leave out rows that have no entry."),
    click.option(
        "--hidden-rows", type=click.Choice(["skip", "include"]), help="What to do with a sheet's hidden rows."
    ),
    click.option(
        "--last-row", type=click.Choice(["entry", "total"]), help="What the last row is, if it could be a total."
    ),
    click.option(
        "--heading-rows", type=click.Choice(["skip", "include"]), help="What to do with rows that may head sections."
    ),
    click.option(
        "--as-chances", is_flag=True, help="choose: in entries such as Ann x3 or fail=99, the number is the chances."
    ),
    click.option("--as-typed", is_flag=True, help="Such a number is part of the entry's name."),
    click.option("--exclude", metavar="NAMES|FILE", multiple=True, help="Leave these entries out."),
    click.option("--merge-duplicates", is_flag=True, help="Count an entry once, however often it is listed."),
    click.option("--keep-duplicates", is_flag=True, help="Draw an entry that is listed twice as two."),
)


def from_file(name: str, given: Object) -> EntryList:
    """Read and change a list as the options say, and tell the user what came of it."""
    return tell(read_with_options(name, given))


def tell(listed: EntryList) -> EntryList:
    """Print the remarks that are new."""
    while listed.remarks:
        say(listed.remarks.pop(0), err=True)
    return listed
