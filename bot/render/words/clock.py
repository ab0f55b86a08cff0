"""Personal and scheduled nights, scheduled sessions, and caps on XP."""

from bot.render.words.wording import Plural, Sentence, Wording
from rules.shared.clock import NEXT_NIGHT
from rules.text.language import phrase

NOTES: dict[str, Wording] = {
    "clock_set": Wording(phrase("The clock is set"), tone="blood"),
    "session_began": Wording(phrase("Session {session} begins"), tone="blood"),
    "xp_caps_set": Wording(phrase("XP caps")),
    "xp_capped": Wording(phrase("XP cap reached")),
}

FACTS: dict[str, Sentence] = {
    "nights_by_storyteller": phrase("A Storyteller begins each night, for everyone."),
    "nights_personal": Plural(
        "`/wake` begins a character's own next night, at most once a day.",
        "`/wake` begins a character's own next night, at most once every {count} days.",
    ),
    "nights_scheduled": Plural(
        "A night begins every day at {at} ({timezone}). The next is on {when}.",
        "A night begins every {count} days at {at} ({timezone}). The next is on {when}.",
    ),
    "scenes_outlast_dawn": phrase(
        "A scene stays in the night when it began, until one of its players ends it or it is idle "
        "for two weeks."
    ),
    "sessions_scheduled": Plural(
        "A session ends every day at {at} ({timezone}). This one ends on {when}.",
        "A session ends every {count} days at {at} ({timezone}). This one ends on {when}.",
    ),
    "next_night_at": NEXT_NIGHT,
    "in_your_time": phrase("In your time zone, that is <t:{moment}:F>."),
    "for_session": phrase("Session {session}"),
    "sessions_pay": phrase("Everyone who played in it earns {xp} XP."),
    "clock_posts_here": phrase("I will post scheduled announcements in this channel."),
    "how_to_wake_or_stay": phrase(
        "Press Wake, or act in a new scene. If you carry on in your last scene, it is still the "
        "same night there."
    ),
    "scene_was_idle": phrase("Nothing was done here for two weeks, so the scene has ended."),
    "session_cap_is": phrase("A character can earn at most {xp} XP a session."),
    "lifetime_cap_is": phrase("A character can earn at most {xp} XP in all."),
    "no_xp_caps": phrase("There are none."),
    "hit_session_cap": phrase("At the cap of {xp} XP a session: {names:all}."),
    "hit_lifetime_cap": phrase("At the lifetime cap of {xp} XP: {names:all}."),
    "hit_most_xp": phrase("A sheet holds {xp} XP at most: {names:all}."),
    "got_only": phrase("{name} (got {xp} XP)"),
    "nobody_to_award": phrase("None of them has a character in play."),
}
