"""What users fill in: commands' options, and their suggestions."""
