"""What changed between two characters, as deep as the field that changed.

A patch is a JSON merge patch (RFC 7386): null removes a key, and a list is replaced whole.
"""

from typing import Any

Patch = dict[str, Any]


def between(old: Patch, new: Patch) -> Patch:
    """The patch that turns `old` into `new`."""
    patch: Patch = {key: None for key in old if key not in new}
    for key, value in new.items():
        was = old.get(key)
        if was == value:
            continue
        both_nested = isinstance(was, dict) and isinstance(value, dict)
        patch[key] = between(old[key], value) if both_nested else value
    return patch


def patched(old: Patch, patch: Patch) -> Patch:
    new = dict(old)
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        elif isinstance(value, dict):
            was = old.get(key)
            new[key] = patched(was if isinstance(was, dict) else {}, value)
        else:
            new[key] = value
    return new
