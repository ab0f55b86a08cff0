"""The answers of `/rules` in V5, with their numbers drawn from the tables that the rules use."""

from collections.abc import Sequence
from functools import partial

from bot.help.merits import merit_topics, pool_effects
from bot.help.prose import RulesProse, read_prose
from bot.help.shared import (
    SHARED_PROSE,
    Topic,
    Topics,
    combine,
    discipline_topics,
    gear_topics,
    house_rule_lines,
    hunting_grounds,
    manoeuvre_topics,
    paragraph,
    passage_topics,
    power_lines,
    prose_topics,
    settings_topics,
    topic_for_each,
    topic_list,
)
from bot.render.words import worded
from rules.model.chronicle import Chronicle
from rules.model.events import fact
from rules.text.language import labelled, listed, name_of, phrase, say, say_count
from rules.v5 import catalogue, clans, creation, house_rules, xp
from rules.v5.character import V5Character
from rules.v5.compulsions import COMPULSIONS, CompulsionRow
from rules.v5.conflicts import STANCES
from rules.v5.feeding import DISCIPLINES_OF, SOURCES, Vessel
from rules.v5.frenzy import TRIGGERS
from rules.v5.house_rules import HOUSE_RULES, MODES
from rules.v5.hunting import GROUNDS, MEALS, PREDATORS, Predator
from rules.v5.sheet import BY_GENERATION, INJURIES, POTENCY, V5Power
from rules.v5.traits import CLANS, GEAR, MANOEUVRES, TRAITS

PROSE = read_prose("v5", RulesProse)


def topics(chronicle: Chronicle) -> Topics:
    """Return every topic as this chronicle plays it, in the order that autocomplete offers them."""
    return combine(
        {
            "rouse": partial(_rouse, chronicle),
            "surge": _surge,
            "potency": _potency,
            "generation": _generation,
            "feeding": _feeding,
            "frenzy": _frenzy,
            "experience": _experience,
            "rites": lambda: Topic(PROSE.passage("rites")),
            "bane": _banes,
            "on_stances": _stances,
        },
        prose_topics(SHARED_PROSE),
        _clan_and_power_topics(),
        prose_topics(PROSE),
        merit_topics("v5", xp.FLAT["background"]),
        _catalogue_topics(),
        gear_topics(GEAR),
        manoeuvre_topics(MANOEUVRES.values()),
        {"on_creation": _creation, "clans": _clan_list, "predator": _predator_list},
        settings_topics(chronicle),
        _notes_on_settings(chronicle),
    )


def _clan_and_power_topics() -> Topics:
    powers = catalogue.powers()
    return {
        **discipline_topics(
            (power.discipline, power.level, power.id)
            for power in powers.values()
            if power.discipline in TRAITS.standard
        ),
        **{clan: partial(_clan, clan) for clan in CLANS.disciplines},
        **topic_for_each(_power, powers),
    }


def _catalogue_topics() -> Topics:
    """Return the topics that list a small catalogue, or that describe one of its rows."""
    sources_by_merit = {source.needs: source for source in SOURCES.values() if source.needs}
    predators = dict(PREDATORS)
    predators["farmer"] = predators.pop("predator_farmer")  # the flaw has the same name
    return combine(
        {"resonance": _resonances},
        topic_for_each(_source, SOURCES | sources_by_merit),
        passage_topics(PROSE, {"twice_cursed": "both_banes"}),
        {"on_hunts": partial(hunting_grounds, GROUNDS), "injuries": _injuries},
        topic_for_each(_compulsion, {row.id: row for row in COMPULSIONS}),
        topic_for_each(_predator, predators),
    )


def _notes_on_settings(chronicle: Chronicle) -> Topics:
    """Return the lines that the mode and the house rules add to the topics that they bear on."""
    whole_mode = MODES[chronicle.mode]
    upkeep = whole_mode[:1]  # the sentence on the Blush, mending and waking

    def notes(mode_sentences: Sequence[str], *rules: str) -> Topic:
        lines = [_mode_line(chronicle, mode_sentences)] if mode_sentences else []
        return Topic(lines + house_rule_lines(chronicle, rules))

    return {
        "on_mending": partial(notes, upkeep),
        "blush_of_life": partial(notes, upkeep, house_rules.BLUSH_BY_HUMANITY),
        "on_waking": partial(notes, whole_mode),
        "on_overflow": partial(
            notes,
            whole_mode,
            house_rules.OVERFLOW_KEEPS_EFFECT,
            house_rules.WILLPOWER_RESISTS_OVERFLOW,
        ),
        "powers": partial(notes, (), house_rules.REROLL_EVERY_CHECK),
        "on_the_living": partial(notes, (), house_rules.GHOULS_FIRST_DOT_IS_FREE),
    }


def _mode_line(chronicle: Chronicle, sentences: Sequence[str]) -> str:
    meaning = paragraph(sentences)
    return say("This table plays {mode:name}. {meaning}", mode=chronicle.mode, meaning=meaning)


def _rouse(chronicle: Chronicle) -> Topic:
    mode = _mode_line(chronicle, MODES[chronicle.mode])
    return Topic([*PROSE.passage("rouse"), mode, *house_rule_lines(chronicle, HOUSE_RULES)])


def _surge() -> Topic:
    rows = [(potency, f"+{row.surge_dice}") for potency, row in enumerate(POTENCY)]
    return Topic(PROSE.passage("surge"), [(say("Potency"), say("Dice")), *rows])


def _potency() -> Topic:
    headings = say("BP"), say("Surge"), say("Mend"), say("Bonus"), say("Reroll"), say("Bane")
    rows = [(potency, *row[:5]) for potency, row in enumerate(POTENCY)]
    return Topic(PROSE.passage("potency"), [headings, *rows])


def _generation() -> Topic:
    headings = say("Generation"), say("Potency")
    rows = [(generation, f"{low}-{high}") for generation, (low, high) in BY_GENERATION.items()]
    return Topic(PROSE.passage("generation"), [headings, ("14-16", 0), *rows])


def _feeding() -> Topic:
    drinks = [
        say("{source:name}: slakes {amount}", source=key, amount=source.slakes)
        for key, source in SOURCES.items()
    ]
    portions = {"full": say("full"), "half": say("half"), "none": say("none")}
    rows = [
        (potency, portions[row.animal_blood], -row.less_per_human, row.lowest_hunger)
        for potency, row in enumerate(POTENCY)
    ]
    return Topic(
        [*PROSE.passage("feeding"), *drinks, *PROSE.passage("feeding_table")],
        [(say("BP"), say("Animal"), say("Human"), say("Floor")), *rows],
    )


def _frenzy() -> Topic:
    triggers = [
        say("{cause:name}: {kind:name}, difficulty {difficulty}", **trigger._asdict())
        for trigger in TRIGGERS.values()
    ]
    return Topic([*PROSE.passage("frenzy"), *triggers])


def _experience() -> Topic:
    lines = [
        say("{what:name}: {times} XP times the new rating", what=what, times=times)
        for what, times in xp.PER_NEW_DOT.items()
        if what not in xp.RITES
    ]
    lines += PROSE.passage("discipline_price")
    lines += [
        say("{what:name}: {times} XP times its level", what=rite, times=xp.PER_NEW_DOT[rite])
        for rite in xp.RITES
    ]
    lines += [
        say("Specialty: {xp} XP", xp=xp.FLAT["specialty"]),
        say("Background or merit: {xp} XP a dot", xp=xp.FLAT["background"]),
    ]
    ghouls = say(
        "A ghoul cannot buy Discipline dots. Each level 1 power after the first costs {xp} XP.",
        xp=xp.GHOULS_POWER,
    )
    return Topic([*lines, ghouls])


def _banes() -> Topic:
    rows = [(potency, row.bane) for potency, row in enumerate(POTENCY)]
    return Topic(PROSE.passage("banes"), [(say("Potency"), say("Bane")), *rows])


def _stances() -> Topic:
    names = map(name_of, STANCES)
    order = say("Characters act in the order of their stances: {stances:dotted}.", stances=names)
    return Topic([order, *PROSE.passage("stance_ties")])


def _clan(clan: str) -> Topic:
    disciplines = CLANS.disciplines[clan]
    if disciplines:
        lines = [say("Disciplines: {disciplines:names}.", disciplines=disciplines)]
    else:
        lines = PROSE.passage("clan_without_disciplines")
    if clan not in clans.bane_ids():
        return Topic([*lines, *PROSE.passage("clan_without_bane")])
    lines.append(worded(fact("clan_bane", bane=clans.meaning_id(clan))))
    variant = clans.meaning_id(clans.variant_of(clan))
    lines.append(say("Variant bane, if your table uses it: {bane:meaning}", bane=variant))
    return Topic([*lines, *PROSE.passage("severity")])


def _clan_list() -> Topic:
    return topic_list(CLANS.disciplines)


def _predator_list() -> Topic:
    return topic_list(PREDATORS)


def _creation() -> Topic:
    ratings = ", ".join(map(str, creation.ATTRIBUTE_SPREAD))
    ages = [
        say(
            "{age:name}: {advantages} dots of Advantages, {flaws} of Flaws and {xp} XP",
            age=age.id,
            advantages=age.advantages,
            flaws=age.flaws,
            xp=age.xp,
        )
        for age in creation.AGES.values()
        if age.kind == "vampire"
    ]
    attributes = say("Attributes are rated {ratings}.", ratings=ratings)
    return Topic([attributes, *PROSE.passage("creation"), *ages])


def _power(power: V5Power) -> Topic:
    costs = []
    if power.cost:
        costs.append(say_count("{count} Rouse Check", "{count} Rouse Checks", power.cost))
    if power.willpower:
        costs.append(worded(fact("willpower_to_pay", count=power.willpower)))
    if power.stains:
        costs.append(worded(fact("stains_to_pay", count=power.stains)))
    pool = power.pool.text if power.pool else ""
    lines = power_lines(power.rite or power.discipline, power.level, costs, pool)
    if power.difficulty:
        lines.append(say("The difficulty is {difficulty}.", difficulty=power.difficulty))
    return Topic([*lines, *pool_effects(V5Character, power.id)])


def _resonances() -> Topic:
    lines = [
        labelled(name_of(resonance), listed(map(name_of, disciplines)))
        for resonance, disciplines in DISCIPLINES_OF.items()
    ]
    return Topic([*lines, *PROSE.passage("dyscrasia")])


def _source(source: Vessel) -> Topic:
    slakes = say(
        "Each drink slakes {amount} Hunger, or less at a high Blood Potency.",
        amount=source.slakes,
    )
    if source.weekly:
        return Topic([slakes, *PROSE.passage("weekly_source")])
    if source.needs:
        return Topic(
            [slakes, say("Only a vampire with {needs:name} can feed on it.", needs=source.needs)]
        )
    return Topic([slakes])


def _injuries() -> Topic:
    return Topic([labelled(name_of(row.id), say(row.meaning)) for row in INJURIES])


def _compulsion(row: CompulsionRow) -> Topic:
    line = say("The {name:name} Compulsion: {meaning}", name=row.id, meaning=say(row.meaning))
    return Topic([line])


def _predator(row: Predator) -> Topic:
    drinks = dict(MEALS[row.prey])
    hunt = phrase("{name:name} is a predator type, whose hunt offers these drinks: {drinks:names}.")
    lines = [say(hunt, name=row.id, drinks=drinks)]
    pools = [" + ".join(map(name_of, traits)) for traits in row.pools]
    if pools:
        lines.append(say("It rolls {pools:or}.", pools=pools))
    return Topic(lines)
