"""Messages that show many characters or many events at once."""
