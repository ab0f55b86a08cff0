"""A chronicle, and each family of its settings."""
