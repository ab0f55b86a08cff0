"""Bonds and boons, as their sides see them."""
