"""What binds one character to another: Blood Bonds, Vinculi and boons."""
