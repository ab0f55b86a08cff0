"""Which topics `/rules` has in a chronicle, and the words that find each."""

from collections.abc import Collection, Iterator
from functools import cache

from bot.help import v5, v20
from bot.help.shared import Topic, Topics
from bot.render.words import worded
from bot.services.context import Context
from rules.editions import EDITIONS
from rules.model.chronicle import Chronicle
from rules.model.events import fact
from rules.shared.summaries import resistance_to, summary_of
from rules.text.catalogues import ids_in, split_cell
from rules.text.glossary import TOPICS, aliases_of, named_in
from rules.text.language import ENGLISH, Language, say, spoken
from rules.text.names import Names
from rules.text.typed import fold
from rules.v20.dice import DEGREES

_TOPICS_BY_EDITION = {"v5": v5.topics, "v20": v20.topics}

# Other English words for a topic. They count only in an edition that has the topic.
_WORDS_BY_TOPIC = {
    "modes": "casual|mode",
    "potency": "potency",  # short for Blood Potency
    "experience": "xp",
    "surge": "blood surge",
    "rouse": "rouse check|check",
    "hunger": "hunger dice|slake|beast",
    "blood_pool": "blood|vitae|tally",
    "blush_of_life": "blush|look human|look alive|pass for human",
    "bane": "bane severity|weakness|affliction|curse",
    "feeding": "feed|vessel|drink from|feed on",
    "injuries": "injury|mortal blow",
    "rites": "ritual|ceremony|formula",
    "blood_magic": "thaumaturgy|necromancy",
    "on_rituals": "ritual",
    "powers": "power|discipline|disciplines",
    "gear": "weapon|armour|armor",
    "dice": "pool|pools|roll|success|margin|total failure|automatic success|die",
    "celerity": "extra action|extra actions",
    "health": "bruised|hurt|injured|wounded|mauled|crippled|wound|wounds|wound penalty",
    "on_damage": "damage roll",
    "on_degrees": "degree|marginal|moderate|complete|exceptional|phenomenal",
    "on_helplessness": "down",
    "unconscious": "coma|knocked out",
    "resonance": "dyscrasia|humour|fleeting|intense|acute",
    "on_stances": "engaged|ranged|closing",
    "predator": "predator",
    "sip": "sip",
    "clans": "clan",
    "enlightenment": "path|instinct|paths of enlightenment|road",
    "willpower": "wp",
    "teamwork": "assist",
    "on_mending": "mend|heal|healing",
    "on_creation": "creation|chargen|builder|new character|make a character|freebie|freebies",
    "on_imports": "import|inconnu|progeny|foundry|realm of darkness|pdf",
    "on_manoeuvres": "manoeuvre|maneuver|called shot",
    "on_claims": "claim|claim xp|xp claim",
    "on_plain_dice": "d6|d20|d100",
    "split_pool": "multiple actions|several actions|split",
    "rotschreck": "red fear|fear of fire",
    "boost": "blood buff",
    "thin_blood_alchemy": "alchemy",
    "on_waking": "wake",
    "on_rerolls": "keep|max crits|avoid messy",
    "on_criticals": "crit|critical win",
    "on_messy_criticals": "messy",
    "on_bestial_failures": "bestial",
    "on_attacks": "fight|combat|defence|defense|no defence",
    "on_conflicts": "initiative|stance|turn order|goes first|go first",
    "on_hunts": "hunting|ground",
    "on_extended_tests": "goal|extended",
    "weakness": "urge|bane|curse",
    "on_bonds": "bond|bonds|regnant|thrall|defy",
    "on_vaulderie": "vinculum|vinculi",
    "on_time": "turn|scene|night|session|clock",
    "on_ledger": "undo",
    "on_coteries": "pack|shared background",
    "on_diablerie": "amaranth|diablerist",
    "on_projects": "project die|scope|downtime",
    "on_ambitions": "ambition|desire",
    "on_the_living": "mortal|ghoul",
    "merits": "merit|loresheet",
    "flaws": "flaw",
    "on_traits": "attribute|skill|ability|background|backgrounds|dots",
}
# Ids whose names find a topic, in any language.
_IDS_BY_TOPIC = {
    "on_stances": "engaged|ranged|closing|other",
    "on_cover": "no_cover|concealment|entrenched|firing_slit|lying_prone|behind_a_wall"
    "|only_head_showing",
    "best_pool": "ask",
    "on_attacks": "no_defence",
    "virtues": "conscience|self_control|courage|conviction|virtue",
    "on_traits": "physical|social|mental|other_traits|physical_skills|social_skills|mental_skills"
    "|skills|talents|knowledges",
    "willpower": "willpower_superficial|willpower_aggravated|willpower_left",
    "on_damage": "extra_successes",
    "on_remorse": "free_boxes",
    "frenzy": "fury|terror|third_of_humanity",
    "on_mending": "aggravated_mend",
    "on_overflow": "overflow",
    "rouse": "calling_on_the_blood|forced",
    "powers": "discipline_power",
    "potence": "as_successes",
    "split_pool": "other_actions",
    "experience": "xp_spent",
    "on_bonds": "defying_a_bond",
    "bane": "malkavian_bane|ravnos_bane|tremere_bane|tzimisce_bane",
    "weakness": "no_home_soil|settled_too_long|away_from_home_ground|cold_iron|baali_against_faith"
    "|circle_hurt|circle_wounded|circle_crippled|perceiving_a_sorcerer",
}
# The topics that an answer has buttons for, where its edition has them.
_RELATED_BY_TOPIC = {
    "bane": "clans|potency",
    "weakness": "clans",
    "hunger": "feeding|rouse",
    "feeding": "on_hunts|resonance",
    "on_mending": "on_damage|willpower",
    "on_attacks": "on_conflicts|on_damage|on_manoeuvres|gear",
    "on_manoeuvres": "on_cover|staked",
    "stake": "staked",
    "on_creation": "clans|predator|on_imports",
    "experience": "on_claims",
    "on_rituals": "blood_magic|thaumaturgy_ritual|necromancy_ritual",
    "path_of_blood": "blood_magic|on_path_of_blood",
}
# Catalogues in which every row's name finds one topic. Where two share a name, the later wins.
_TOPIC_BY_CATALOGUE = {
    "rules": {"antagonists": "on_npcs", "grounds": "on_hunts"},
    "rules.v5": {
        "bane_modifiers": "bane",
        "feeding_modifiers": "bane",
        "banes": "bane",
        "manoeuvres": "on_manoeuvres",
        "triggers": "frenzy",
        "injuries": "injuries",
        "resonances": "resonance",
        "weapon_harms": "on_damage",
    },
    "rules.v20": {
        "modifiers": "weakness",
        "feeding_modifiers": "weakness",
        "manoeuvres": "on_manoeuvres",
        "triggers": "frenzy",
    },
}


def topics_at(context: Context) -> Topics:
    """Return the topics of this channel's chronicle, or of V5's defaults if it has none."""
    return topics_of(context.table_for())


def topics_of(chronicle: Chronicle) -> Topics:
    """Return every topic of a chronicle's edition, as its mode and house rules have it."""
    return _TOPICS_BY_EDITION[chronicle.edition](chronicle)


def explained(chronicle: Chronicle, key: str, topic: Topic) -> Topic:
    """Return a topic, led by what it lets a character do and ended by what resists it."""
    edition = chronicle.edition
    lines = [summary_of(edition, key), *topic.lines]
    if pool := resistance_to(edition, key):
        lines.append(say("Resisted with {pool}.", pool=pool))
    return topic._replace(lines=[line for line in lines if line])


def related_to(topic: str) -> list[str]:
    """Return the topics that a reader of this one may want next, in either edition."""
    return list(split_cell(_RELATED_BY_TOPIC.get(topic, "")))


def topic_names(topics: Collection[str]) -> Names:
    """Return the names that find these topics, in English and in the language being spoken."""
    return _names(tuple(topics), spoken())


@cache  # autocomplete asks at each keystroke, and takes 0.2 ms with this and 3 ms without
def _names(topics: tuple[str, ...], language: Language) -> Names:
    related = [(key, topic) for key, topic in _related_ids() if topic in topics]
    aliases = list(aliases_of(topics).items())
    aliases += [(ENGLISH.names[key], topic) for key, topic in related]
    aliases += [(worded(fact(f"action_{degree}")), "on_degrees") for degree in DEGREES[1:]]
    aliases += _english_aliases()
    english = {alias: topic for alias, topic in aliases if topic in topics}

    # An English word that the glossary also has, such as "armour", counts in translation too.
    by_word = {fold(alias): topic for alias, topic in english.items()}
    named = {
        key: by_word[fold(name)] for key, name in ENGLISH.names.items() if fold(name) in by_word
    }
    translated = {
        form: topic
        for key, topic in (named | {topic: topic for topic in topics}).items()
        for form in language.forms_of(key)
        if form != ENGLISH.names[key]
    }
    return Names.of_ids(topics, english, translated)


def _related_ids() -> Iterator[tuple[str, str]]:
    """Yield each id whose name finds some other id's topic, with that topic."""
    for edition in EDITIONS:
        for sort in ("attribute", "skill"):
            for key in ids_in(f"rules.{edition}", "traits", sort=sort):
                yield key, "on_traits"
    for package, catalogues in _TOPIC_BY_CATALOGUE.items():
        for catalogue, topic in catalogues.items():
            for key, _ in named_in(package, catalogue):
                yield key, topic
    for topic, keys in _IDS_BY_TOPIC.items():
        for key in split_cell(keys):
            yield key, topic


def _english_aliases() -> Iterator[tuple[str, str]]:
    """Yield each other English word for a topic, with that topic."""
    clans = [
        row for edition in EDITIONS for row in named_in(f"rules.{edition}", "clans", "aliases")
    ]
    for topic, words in [*_WORDS_BY_TOPIC.items(), *clans]:
        for word in split_cell(words):
            yield word, topic
    for row in TOPICS:
        yield f"{row.name}s", row.id
