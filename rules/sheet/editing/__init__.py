"""Hand edits. Text is read into a request, its items are named and made plain, and then applied."""

from rules.sheet.editing.actions import Create, Edit
from rules.sheet.editing.by_hand import create, edit

__all__ = ["Create", "Edit", "create", "edit"]
