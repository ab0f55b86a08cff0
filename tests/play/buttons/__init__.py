"""Each module's `messages` makes a live message for each of its kinds of button."""
