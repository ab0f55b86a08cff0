"""A chronicle's settings: the Storyteller's panel and its forms, and what players are told."""

from collections.abc import Iterable
from math import ceil

from discord import ButtonStyle
from discord.utils import as_chunks

from bot.locales import LANGUAGES
from bot.render import addresses
from bot.render.addresses import Address
from bot.render.builder import starting_point_form
from bot.render.coterie import EditTenets
from bot.render.replies import Blank, Button, Form, Menu, Reply
from bot.render.style import add_section, card, escape
from bot.render.words import worded
from bot.services import approval, builder, schedule, settings, xp
from bot.services.context import Context
from rules.model.character import Character
from rules.model.chronicle import DAY, Calendar, Chronicle, StartingPoint, Writing
from rules.model.events import Fact
from rules.text.language import name_of, phrase, say

SWITCH_ROWS = 3  # of a message's five; the modes and the menu have the others

FORMS = {
    "nights": phrase("Nights"),
    "sessions": phrase("Sessions"),
    "start": phrase("New characters"),
    "approval": phrase("Approval"),
    "caps": phrase("XP caps"),
    "limits": phrase("Limits"),
    "writing": phrase("Writing"),
    "log": phrase("Log"),
    "language": phrase("Language"),
}
_HEADER_LABELS = {
    "place": phrase("Place"),
    "blush": phrase("Blush"),
    "blood": phrase("Hunger or blood"),
    "wounds": phrase("Wounds"),
    "willpower": phrase("Willpower"),
    "powers": phrase("Active powers"),
}


class SetMode(Address, name="mode"):
    mode: str


class SettingsMenu(Address, name="settings"):
    pass


class SettingsForm(Address, name="settings-form"):
    which: str


def settings_panel(context: Context) -> Reply:
    """Draw every setting, with a button for each mode and switch, and a menu for the rest."""
    chronicle = context.chronicle
    heading = say("{mode:name} mode", mode=chronicle.mode)
    lines = [f"**{heading}**"]
    modes = [
        Button(name_of(mode), SetMode(mode), _lit(mode == chronicle.mode))
        for mode in ("strict", "casual")
    ]
    if chronicle.edition == "v5":
        modes.append(Button(say("Tenets"), EditTenets(chronicle.id)))
    switches = []
    for switch, on in settings.switches(context).items():
        state = say(
            phrase("{switch:name}: on") if on else phrase("{switch:name}: off"), switch=switch
        )
        lines.append(f"**{state}**\n{escape(worded(settings.meaning_of(context, switch)))}")
        switches.append(
            Button(name_of(switch), addresses.FlipSwitch(switch, int(not on)), _lit(on))
        )
    lines.append(say("Press **By the book** to turn on every setting that follows the rulebook."))
    switches.append(Button(say("By the book"), addresses.ByTheBook(), ButtonStyle.primary))

    embed = card(say("Settings"), lines)
    for title, section in _sections(chronicle).items():
        add_section(embed, title, section)
    forms = [(which, say(label)) for which, label in FORMS.items()]
    menu = Menu(say("Change another setting"), SettingsMenu(), forms)
    rows = as_chunks(switches, ceil(len(switches) / SWITCH_ROWS))
    return Reply([embed], private=True, controls=[modes, *rows, menu])


def table_rules(context: Context, own: Character | None) -> dict[str, list[str]]:
    """Return the settings that affect a player, by heading, leaving out those that are unused."""
    chronicle = context.chronicle
    calendar, joining, writing = chronicle.calendar, chronicle.joining, chronicle.writing
    rules = {say("Tenets"): [escape(each) for each in chronicle.tenets]}
    if calendar.nights != "storyteller" or calendar.next_session:
        rules[say("Clock")] = _lines(schedule.describe(calendar)) + _own_night(context, own)
    if chronicle.start != StartingPoint():
        rules[say("New characters")] = _lines(builder.described(chronicle.start))
    if joining.approval_channel:
        rules[say("Approval")] = [
            say(
                "Send in a new character with `/character submit`, and ask for XP with `/xp claim`."
            ),
            worded(approval.purchases_fact(chronicle)),
        ]
    rules[say("XP caps")] = _lines(xp.cap_facts(chronicle.xp_caps))
    if joining.characters_each or joining.hunts_a_night:
        rules[say("Limits")] = _lines(settings.limit_facts(joining))
    if writing != Writing():
        rules[say("Writing")] = writing_lines(writing)
    return rules


def writing_lines(writing: Writing) -> list[str]:
    fields = [say(name) for field, name in _HEADER_LABELS.items() if field in writing.header]
    lines = [say("Headers show only the name."), say("Calls, contests and attacks ping nobody.")]
    if fields:
        lines[0] = say("Headers show {fields:and}.", fields=fields)
    if writing.pings:
        lines[1] = say("Calls, contests and attacks ping whoever they wait on.")
    if not writing.posts:
        lines.append(say("Posts are off for players."))
    dice = say("Rolls stay in their scenes.")
    if writing.dice_channel:
        dice = say(
            "Rolls go to {channel}, unless they come from a scene that some of its readers cannot "
            "see.",
            channel=f"<#{writing.dice_channel}>",
        )
    return [*map(escape, lines), dice]


def settings_form(context: Context, which: str) -> Form:
    """Return one of the panel's forms, filled in as the settings stand."""
    chronicle = context.chronicle
    caps, joining = chronicle.xp_caps, chronicle.joining
    match which:
        case "start":
            return starting_point_form(context)
        case "nights":
            blanks = _night_blanks(chronicle.calendar)
        case "sessions":
            blanks = _session_blanks(chronicle.calendar)
        case "approval":
            blanks = _approval_blanks(chronicle)
        case "caps":
            blanks = [
                _limit("session", say("The most XP in one session"), caps.session),
                _limit("lifetime", say("The most XP ever earned"), caps.lifetime),
            ]
        case "limits":
            blanks = [
                _limit("characters", say("Characters for each player"), joining.characters_each),
                _limit("hunts", say("Hunts in a night"), joining.hunts_a_night),
            ]
        case "writing":
            blanks = _writing_blanks(chronicle.writing)
        case "log":
            hint = say("Every change is posted there, without secrets. Empty it for no log")
            blanks = [_channel("channel", say("Channel"), chronicle.log_channel, hint)]
        case _:
            blanks = [_choice("language", say("Language"), chronicle.language, LANGUAGES)]
    return Form(say(FORMS[which]), SettingsForm(which), blanks)


def _sections(chronicle: Chronicle) -> dict[str, list[str]]:
    """Return the lines of each setting that the panel's menu changes, by heading."""
    joining, log = chronicle.joining, chronicle.log_channel
    waiting = [say("New characters can play at once.")]
    if joining.approval_channel:
        waiting = [
            say(
                "New sheets go to {channel} for approval.", channel=f"<#{joining.approval_channel}>"
            ),
            worded(approval.purchases_fact(chronicle)),
        ]
    return {
        say("Tenets"): [escape(each) for each in chronicle.tenets],
        say("Clock"): _lines(schedule.describe(chronicle.calendar)),
        say("New characters"): _lines(builder.described(chronicle.start)),
        say("Approval"): waiting,
        say("XP caps"): _lines(xp.cap_facts(chronicle.xp_caps)) or [say("There are none.")],
        say("Limits"): _lines(settings.limit_facts(joining)),
        say("Writing"): writing_lines(chronicle.writing),
        say("Log"): [f"<#{log}>" if log else say("Off")],
        say("Language"): [LANGUAGES[chronicle.language]],
    }


def _own_night(context: Context, own: Character | None) -> list[str]:
    """Return when a character can next wake, on the personal clock."""
    calendar = context.chronicle.calendar
    if calendar.nights != "personal" or own is None or own.now.rose_at is None:
        return []
    when = int(own.now.rose_at + calendar.days * DAY)
    return [escape(say("{name} can wake again from {when}.", name=own.name, when=f"<t:{when}:F>"))]


def _night_blanks(calendar: Calendar) -> list[Blank]:
    clocks = {
        "storyteller": say("A Storyteller"),
        "personal": say("Each character, with /wake"),
        "scheduled": say("A schedule"),
    }
    return [
        _choice("nights", say("Who begins a night"), calendar.nights, clocks),
        Blank(
            "days", say("Real days that one night lasts"), str(calendar.days), most=6, required=True
        ),
        *_hour_blanks(calendar),
    ]


def _session_blanks(calendar: Calendar) -> list[Blank]:
    by_hand = say("With 0, a Storyteller ends each session")
    return [
        Blank("session_days", say("Days in a session"), str(calendar.session_days), by_hand, 6),
        Blank("session_xp", say("XP for all who played"), str(calendar.session_xp), most=6),
        *_hour_blanks(calendar),
    ]


def _hour_blanks(calendar: Calendar) -> list[Blank]:
    posts = say(
        "Only for a schedule. If you change it, I will make the announcements in this channel"
    )
    return [
        Blank("at", say("Hour"), calendar.at, posts, required=True),
        Blank("timezone", say("Time zone"), calendar.timezone, "Europe/London", required=True),
    ]


def _approval_blanks(chronicle: Chronicle) -> list[Blank]:
    joining, is_v5 = chronicle.joining, chronicle.edition == "v5"
    purchases = {
        "none": say("None of them"),
        "disciplines": say("Disciplines and Blood Potency") if is_v5 else say("Only Disciplines"),
        "all": say("All of them"),
    }
    hint = say("Sheets, claims and purchases go there, so keep it to staff")
    return [
        _switch("on", say("New characters need approval"), bool(joining.approval_channel)),
        _channel("channel", say("Channel"), joining.approval_channel, hint),
        _choice("purchases", say("Purchases that need approval"), joining.purchases, purchases),
    ]


def _writing_blanks(writing: Writing) -> list[Blank]:
    fields = [(field, say(label)) for field, label in _HEADER_LABELS.items()]
    shown = " ".join(sorted(writing.header))
    hint = say("Empty it to keep rolls in their scenes")
    return [
        _channel("dice_channel", say("Dice channel"), writing.dice_channel, hint),
        _switch("posts", say("Players can post"), writing.posts),
        _switch("pings", say("Pings for calls and fights"), writing.pings),
        Blank("header", say("Headers show"), shown, most=len(fields), choices=fields),
    ]


def _limit(key: str, label: str, value: int | None) -> Blank:
    return Blank(key, label, str(value or 0), say("0 is no limit"), most=6)


def _choice(key: str, label: str, value: str, choices: dict[str, str]) -> Blank:
    return Blank(key, label, value, most=1, required=True, choices=list(choices.items()))


def _switch(key: str, label: str, on: bool) -> Blank:
    return _choice(key, label, "on" if on else "off", {"on": say("On"), "off": say("Off")})


def _channel(key: str, label: str, channel: int | None, hint: str) -> Blank:
    return Blank(key, label, str(channel or ""), hint, picks_channel=True)


def _lit(on: bool) -> ButtonStyle:
    return ButtonStyle.success if on else ButtonStyle.secondary


def _lines(facts: Iterable[Fact]) -> list[str]:
    return [escape(worded(each)) for each in facts]
