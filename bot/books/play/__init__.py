"""What follows from one character's action."""
