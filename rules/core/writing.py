"""How a chronicle keeps its scenes to prose."""

from rules.basics.model import Model


class Writing(Model):
    dice_channel: int | None = None
