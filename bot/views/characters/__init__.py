"""Messages about one player's characters."""
