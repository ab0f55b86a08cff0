"""Reading a pool as players type it."""
