"""V20's trait lists and clans."""

from rules.core.traits import Clans, Traits, group

TRAITS = Traits(
    group("Physical", "attribute", "Strength, Dexterity, Stamina"),
    group("Social", "attribute", "Charisma, Manipulation, Appearance"),
    group("Mental", "attribute", "Perception, Intelligence, Wits"),
    group(
        "Talents",
        "skill",
        "Alertness, Athletics, Awareness, Brawl, Empathy, Expression, Intimidation, Leadership, "
        "Streetwise, Subterfuge",
    ),
    group(
        "Skills",
        "skill",
        "Animal Ken, Crafts, Drive, Etiquette, Firearms, Larceny, Melee, Performance, Stealth, "
        "Survival",
    ),
    group(
        "Knowledges",
        "skill",
        "Academics, Computer, Finance, Investigation, Law, Medicine, Occult, Politics, Science, "
        "Technology",
    ),
    group(
        "Disciplines",
        "discipline",
        "Animalism, Auspex, Celerity, Chimerstry, Dementation, Dominate, Fortitude, Necromancy, "
        "Obfuscate, Obtenebration, Potence, Presence, Protean, Quietus, Serpentis, Thaumaturgy, "
        "Vicissitude",
    ),
    group(
        "Backgrounds",
        "background",
        "Allies, Alternate Identity, Contacts, Domain, Fame, Herd, Influence, Mentor, Resources, "
        "Retainers, Rituals, Status",
    ),
    group("Virtues", "virtue", "Conscience, Conviction, Self-Control, Instinct, Courage"),
    aliases={"craft": "Crafts", "computers": "Computer", "dom": "Dominate"},
)

# A Path may put the second of each pair in place of the first.
PATH_VIRTUES = {"Conscience": "Conviction", "Self-Control": "Instinct"}

CLANS = Clans(
    {
        "Assamite": "Celerity, Obfuscate, Quietus",
        "Brujah": "Celerity, Potence, Presence",
        "Followers of Set": "Obfuscate, Presence, Serpentis",
        "Gangrel": "Animalism, Fortitude, Protean",
        "Giovanni": "Dominate, Necromancy, Potence",
        "Lasombra": "Dominate, Obtenebration, Potence",
        "Malkavian": "Auspex, Dementation, Obfuscate",
        "Nosferatu": "Animalism, Obfuscate, Potence",
        "Ravnos": "Animalism, Chimerstry, Fortitude",
        "Toreador": "Auspex, Celerity, Presence",
        "Tremere": "Auspex, Dominate, Thaumaturgy",
        "Tzimisce": "Animalism, Auspex, Vicissitude",
        "Ventrue": "Dominate, Fortitude, Presence",
        "Caitiff": "",
    },
    aliases={"Set": "Followers of Set", "Setite": "Followers of Set"},
)
