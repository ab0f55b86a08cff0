"""Reading back what the bot prints of a sheet."""
