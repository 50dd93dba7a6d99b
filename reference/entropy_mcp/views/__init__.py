"""A draw in words and rows. The terminal, the card, a form, a preview, a table and a post only render a `View`."""

from .model import Cell, Entry, Layout, Row, Section, Table, View
from .operations import PicksView, view_of

__all__ = ["Cell", "Entry", "Layout", "PicksView", "Row", "Section", "Table", "View", "view_of"]
