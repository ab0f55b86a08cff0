"""The Discord side: commands and buttons in, replies out."""
