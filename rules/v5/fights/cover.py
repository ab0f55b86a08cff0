"""The dice that each kind of cover adds to a dodge."""

COVER = {"no_cover": -2, "concealment": -1, "entrenched": 1, "firing_slit": 2}
