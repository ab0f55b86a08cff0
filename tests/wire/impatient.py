"""The bot, with no time allowed for commands to finish when it is stopped."""

from bot import app, cli


def main():
    app.SECONDS_TO_FINISH = 0
    cli.main()
