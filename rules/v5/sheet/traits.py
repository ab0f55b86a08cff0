"""V5's trait lists and clans."""

from rules.basics.names import Names
from rules.core.traits import Clans, Traits, group

_SHORT_DISCIPLINES = {"sorcery": "Blood Sorcery", "alchemy": "Thin-Blood Alchemy"}
TRAITS = Traits(
    group("Physical", "attribute", "Strength, Dexterity, Stamina", "Physical"),
    group("Social", "attribute", "Charisma, Manipulation, Composure", "Social"),
    group("Mental", "attribute", "Intelligence, Wits, Resolve", "Mental"),
    group(
        "Physical Skills",
        "skill",
        "Athletics, Brawl, Craft, Drive, Firearms, Larceny, Melee, Stealth, Survival",
        "Physical",
    ),
    group(
        "Social Skills",
        "skill",
        "Animal Ken, Etiquette, Insight, Intimidation, Leadership, Performance, Persuasion, "
        "Streetwise, Subterfuge",
        "Social",
    ),
    group(
        "Mental Skills",
        "skill",
        "Academics, Awareness, Finance, Investigation, Medicine, Occult, Politics, Science, "
        "Technology",
        "Mental",
    ),
    group(
        "Disciplines",
        "discipline",
        "Animalism, Auspex, Blood Sorcery, Celerity, Dominate, Fortitude, Obfuscate, Oblivion, "
        "Potence, Presence, Protean, Thin-Blood Alchemy",
    ),
    group(
        "Backgrounds",
        "background",
        "Allies, Contacts, Fame, Haven, Herd, Influence, Mask, Mawla, Resources, Retainers, Status",
    ),
    aliases={"comp": "Composure", "crafts": "Craft"} | _SHORT_DISCIPLINES,
)
DISCIPLINES = Names(TRAITS.of_sort("discipline"), _SHORT_DISCIPLINES)

LASTING_INJURIES = ("Head trauma", "Broken limb or blinded", "Massive wound", "Crippled")

CLANS = Clans(
    {
        "Banu Haqim": "Blood Sorcery, Celerity, Obfuscate",
        "Brujah": "Celerity, Potence, Presence",
        "Gangrel": "Animalism, Fortitude, Protean",
        "Hecata": "Auspex, Fortitude, Oblivion",
        "Lasombra": "Dominate, Oblivion, Potence",
        "Malkavian": "Auspex, Dominate, Obfuscate",
        "Ministry": "Obfuscate, Presence, Protean",
        "Nosferatu": "Animalism, Obfuscate, Potence",
        "Ravnos": "Animalism, Obfuscate, Presence",
        "Salubri": "Auspex, Dominate, Fortitude",
        "Toreador": "Auspex, Celerity, Presence",
        "Tremere": "Auspex, Blood Sorcery, Dominate",
        "Tzimisce": "Animalism, Dominate, Protean",
        "Ventrue": "Dominate, Fortitude, Presence",
        "Caitiff": "",
        "Thin-blood": "Thin-Blood Alchemy",
    },
    aliases={"The Ministry": "Ministry", "Thin-blooded": "Thin-blood"},
)
