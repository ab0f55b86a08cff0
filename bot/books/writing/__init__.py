"""Pings, headers and portraits."""
