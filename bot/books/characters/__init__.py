"""Characters arriving, leaving and being equipped."""
