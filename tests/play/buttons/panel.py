async def messages(game):
    panel = await game.player("sheet")
    wound = await panel.press("Wound…")
    message, button = panel.controls["Wound…"]
    panel.controls["The form"] = message, button | {"custom_id": wound.form["custom_id"]}
    return [panel]
